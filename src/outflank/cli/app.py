"""Gathers the subcommands, and turns bad input into one message and exit status 2."""

import io
import os
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from outflank.cli import commands, windows
from outflank.cli.output import BAD_INPUT, warn
from outflank.rules import InputError

_BOARD_STRING = re.compile(r"-[-XxOo*.\s]{15}")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from outflank.kernel import BUILD

        print(f"outflank {version('outflank')} ({BUILD} kernel)")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Show the version and exit."),
    ] = False,
) -> None:
    """Reversi: play it, study it, and solve it."""


def create_app(only: str | None = None) -> typer.Typer:
    """The whole command line or, to start sooner, just the subcommand that `only` names."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Importing what draws the panels would double the wait for help.
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [only] if only in names else names:
        command = import_module(f"{commands.__name__}.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    windows.use_utf_8()
    _prepare_streams()
    # A board that opens with empty squares would be taken for an option. Readers skip the space.
    arguments = [f" {word}" if _BOARD_STRING.match(word) else word for word in sys.argv[1:]]
    arguments = windows.expand_wildcards(arguments) or ["serve"]
    try:
        try:
            create_app(only=arguments[0])(args=arguments, prog_name="outflank")
        finally:
            _flush_output()
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail("there is not enough memory")
    except OSError as error:
        windows.leave_if_reader_has_gone(error)
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed, or the program that started this one has no console.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and name != "stderr":
            # A stray byte, or a name that the terminal cannot show, must not end a game.
            stream.reconfigure(errors="replace")


def _flush_output() -> None:
    """Left to Python's exit, a failure would show as a traceback."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # As when `head` has read enough.
            raise OSError(error.errno, error.strerror, "standard output") from None


def _fail(message: str) -> None:
    warn(message)
    sys.exit(BAD_INPUT)
