"""Gathers the subcommands, and turns bad input into one message and exit status 2."""

import io
import os
import pkgutil
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

from outflank.cli import commands
from outflank.rules import InputError

BAD_INPUT = 2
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
    for stream in (sys.stdin, sys.stdout):
        # A stray byte, or a name that the terminal cannot show, must not end a game.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # A board that opens with empty squares would be taken for an option. Readers skip the space.
    arguments = [f" {word}" if _BOARD_STRING.match(word) else word for word in sys.argv[1:]]
    arguments = arguments or ["serve"]
    try:
        create_app(only=arguments[0])(args=arguments, prog_name="outflank")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")


def _fail(message: str) -> None:
    print(f"outflank: {message}", file=sys.stderr)
    sys.exit(BAD_INPUT)
