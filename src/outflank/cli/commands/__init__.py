"""One module for each subcommand, named after it.

Each defines `command`: a function, or a `typer.Typer` for a group. `--help` imports them all, so
they import anything slow inside their functions.
"""
