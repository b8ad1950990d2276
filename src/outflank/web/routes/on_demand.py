"""Stores that are opened when first used, so that a damaged one cannot stop anybody playing."""

import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from fastapi import FastAPI, Request

from outflank.store.base import Store

S = TypeVar("S", bound=Store)


class OnDemand(Generic[S]):
    """A dependency that gives a kind of store, whose file is beside the saved games.

    The router that uses it must take its `lifespan`.
    """

    def __init__(self, kind: type[S]) -> None:
        self._kind, self._file = kind, kind._FILE

    def __call__(self, request: Request) -> S:
        get: Callable[[], S] = request.scope["state"][self._file]
        return get()

    @asynccontextmanager
    async def lifespan(self, app: FastAPI) -> AsyncIterator[dict[str, Callable[[], S]]]:
        opened: list[S] = []
        lock = threading.Lock()

        def get() -> S:
            with lock:
                if not opened:
                    opened.append(self._kind(app.state.club.store.path.with_name(self._file)))
                return opened[0]

        try:
            yield {self._file: get}
        finally:
            for store in opened:
                store.close()
