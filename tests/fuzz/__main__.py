"""Coverage-guided fuzzing: `python -m tests.fuzz TARGET [LIBFUZZER OPTIONS]`.

What it learns is kept in `build/fuzz/TARGET`, beside any input that fails. Without a target, it
lists them.
"""

import gc
import inspect
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import atheris

from outflank import records
from tests.fuzz.targets import SPLINTERS, TARGETS

LIMITS = "-timeout=20", "-rss_limit_mb=2048", "-max_len=4096"


def instrument():
    """Function by function, as an editable install goes past the import hook of Atheris."""
    for module in pkgutil.iter_modules(records.__path__):  # They would load later, unwatched.
        import_module(f"{records.__name__}.{module.name}")
    for function in filter(inspect.isfunction, gc.get_objects()):
        if (function.__module__ or "").startswith("outflank"):
            atheris.instrument_func(function)


def main(name, *options):
    instrument()
    target, seeds = TARGETS[name]
    corpus = Path("build", "fuzz", name).absolute()
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = corpus.with_name("splinters.dict")
    escaped = ("".join(f"\\x{byte:02x}" for byte in splinter) for splinter in SPLINTERS)
    words.write_text("".join(f'"{word}"\n' for word in escaped))

    with tempfile.TemporaryDirectory() as folder:
        arguments = [name, str(corpus), f"-dict={words}", f"-artifact_prefix={corpus}-", *LIMITS]
        atheris.Setup([*arguments, *options], lambda data: target(data, Path(folder)))
        atheris.Fuzz()


if sys.argv[1:]:
    main(*sys.argv[1:])
else:
    print(*TARGETS)
