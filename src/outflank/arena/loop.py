"""The one game loop, for people at a terminal and for matches alike."""

import time
from collections.abc import Callable

from outflank.rules import Action, Color, Game, InputError, Player, PlayerError, Termination


def play_game(
    game: Game, black: Player, white: Player, on_change: Callable[[Game], object] | None = None
) -> None:
    """Referee `game` until it is over or a player adjourns, calling `on_change` after each turn.

    A player that fails, moves illegally or runs out of time loses, and the outcome says why.
    """
    while not game.is_over:
        color = game.turn
        started = time.perf_counter()
        try:
            choice = (black if color is Color.BLACK else white).choose(game.copy())
            seconds = time.perf_counter() - started
            if choice is Action.ADJOURN:
                return
            if choice is Action.RESIGN:
                game.concede(color)
            elif choice is Action.UNDO:
                _undo_turn(game, color)
            elif seconds > game.time_left(color):
                game.concede(color, Termination.TIME)
            else:
                game.play(choice, seconds=seconds)
        except (PlayerError, InputError) as error:
            game.concede(color, Termination.FORFEIT, str(error))
        if on_change:
            on_change(game)


def _undo_turn(game: Game, color: Color) -> None:
    """Take back a side's latest disc, and every disc placed since."""
    while game.can_undo:
        game.undo()
        if game.turn is color:
            return
