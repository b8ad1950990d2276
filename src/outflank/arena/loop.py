"""The one game loop, for people at a terminal and for matches alike."""

import time
from collections.abc import Callable, Mapping

from outflank.rules import (
    Action,
    Color,
    Game,
    InputError,
    Player,
    PlayerError,
    Termination,
    TimeControl,
)
from outflank.rules.game import placements, timed_game


def play_game(
    game: Game,
    black: Player,
    white: Player,
    *,
    on_update: Callable[[Game], object] | None = None,
    clocks: Mapping[Color, TimeControl | None] | None = None,
) -> None:
    """Referee `game` until it is over or a player adjourns, calling `on_update` after each turn.

    A player that fails, moves illegally or runs out of time loses, and the outcome says why.
    `clocks` gives each side a time control of its own, in place of the game's.
    """
    while not game.is_over:
        color = game.turn
        view = _with_clock(game, clocks[color] if clocks else game.time_control)
        deadline = (started := time.perf_counter()) + view.time_left(color)
        try:
            choice = (black if color is Color.BLACK else white).choose(view)
            answered = time.perf_counter()
            if choice is Action.ADJOURN:
                return
            if choice is Action.RESIGN:
                game.concede(color)
            elif choice is Action.UNDO:
                _undo_turn(game, set(Color) if black is white else {color})
            elif answered > deadline:
                game.concede(color, Termination.TIME)
            else:
                game.play(choice, seconds=answered - started)
        except (PlayerError, InputError) as error:
            late = time.perf_counter() > deadline
            game.concede(color, Termination.TIME if late else Termination.FORFEIT, str(error))
        if on_update:
            on_update(game)


def _with_clock(game: Game, clock: TimeControl | None) -> Game:
    """A copy of a game in progress, with the same moves and times under another time control."""
    if clock == game.time_control:
        return game.copy()
    plies = placements(game)
    return timed_game(
        game.start, (ply.move for ply in plies), (ply.seconds for ply in plies), clock
    )


def _undo_turn(game: Game, colors: set[Color]) -> None:
    """Take back the latest disc of a player who has these sides, and every disc placed since."""
    while game.can_undo:
        game.undo()
        if game.turn in colors:
            return
