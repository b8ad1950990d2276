"""How a long step tells its caller how far it has come."""

import contextlib
from collections.abc import Callable

# Takes the total and a label. Its value takes the number done so far.
Progress = Callable[[int, str], contextlib.AbstractContextManager[Callable[[int], object]]]


def silent(total: int, label: str) -> contextlib.AbstractContextManager[Callable[[int], object]]:
    return contextlib.nullcontext(bool)
