"""The `outflank` command. Each module of `outflank.cli.commands` is one subcommand."""

from outflank.cli.app import main

__all__ = ["main"]
