"""Gathers the subcommands, and turns bad input into one message and exit status 2."""

import math
import os
import pkgutil
import re
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from outflank.claims import Claim
from outflank.cli import commands
from outflank.cli.output import BAD_INPUT, warn
from outflank.cli.streams import standard_streams
from outflank.rules import InputError

_BOARD_STRING = re.compile(r"-[-XxOo*.\s]{15}")
_PYTHON_TYPE = re.compile(r"<(?:str|path|list\[\w+\])>")


class _Command(TyperCommand):
    """What holds for every command."""

    def get_short_help_str(self, limit: int = 0) -> str:
        """The whole first sentence. A list of commands wraps it, where Typer would cut it."""
        return super().get_short_help_str(sys.maxsize)

    def get_help(self, ctx: Any) -> str:
        return _PYTHON_TYPE.sub(lambda found: " " * len(found[0]), super().get_help(ctx))

    def invoke(self, ctx: Any) -> Any:
        for parameter in self.params:
            seconds = ctx.params.get(parameter.name) if parameter.metavar == "S" else None
            if isinstance(seconds, float) and math.isnan(seconds):
                raise InputError(Claim("cli.not-a-number", option=parameter.opts[0]))
        return super().invoke(ctx)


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
            for subcommand in command.registered_commands:
                subcommand.cls = _Command
        else:
            app.command(name, cls=_Command)(command)
    return app


def main() -> None:
    arguments = [each for word in sys.argv[1:] for each in _as_meant(word)] or ["serve"]
    try:
        with standard_streams():
            create_app(only=arguments[0])(args=arguments, prog_name="outflank")
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail(Claim("cli.no-memory"))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")


def _as_meant(word: str) -> list[str]:
    if _BOARD_STRING.match(word):  # It would be taken for an option. Readers skip the space.
        return [f" {word}"]
    if sys.platform == "win32" and ("*" in word or "?" in word):  # Its shells leave these to us.
        import glob

        return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207
    return [word]


def _fail(message: str) -> None:
    warn(message)
    sys.exit(BAD_INPUT)
