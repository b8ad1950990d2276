"""One sitting at the terminal: the players, the running commentary and the ending."""

from contextlib import ExitStack, closing
from dataclasses import replace

from outflank.arena import create_player, play_game
from outflank.cli.output import plural
from outflank.cli.terminal.human import Human
from outflank.cli.terminal.saving import Autosave
from outflank.cli.terminal.screen import Screen
from outflank.rules import Color, Game, Move, Player
from outflank.rules.player import HUMAN
from outflank.store import SavedGame


def play(saved: SavedGame, autosave: Autosave, seed: int | None) -> None:
    """Play on until the game is over, the input ends or Ctrl-C is pressed."""
    screen = Screen()
    human = Human(screen, saved)
    with ExitStack() as stack:
        black, white = (
            human if spec == HUMAN else stack.enter_context(closing(create_player(spec, seed=seed)))
            for spec in (saved.black, saved.white)
        )
        record = saved.record
        named = replace(record, black=black.name or record.black, white=white.name or record.white)
        _Session(screen, autosave, replace(saved, record=named)).run(black, white)


class _Session:
    def __init__(self, screen: Screen, autosave: Autosave, saved: SavedGame) -> None:
        self._screen = screen
        self._autosave = autosave
        self._saved = saved
        self._game = saved.game.copy()
        # Passes before the first disc are still news.
        self._told: tuple[Move, ...] = self._game.moves if self._game.last_move else ()

    def run(self, black: Player, white: Player) -> None:
        try:
            if HUMAN in (self._saved.black, self._saved.white):
                self._screen.say(
                    "Type a move such as f5, or: hint, undo, save, resign, quit, help."
                )
            self._tell()
            play_game(self._game, black, white, on_update=self._on_change)
        except KeyboardInterrupt:
            self._screen.say()
        if self._game.moves != self._saved.game.moves:  # Ctrl-C came between a move and its save.
            self._save()
        self._conclude()

    def _on_change(self, game: Game) -> None:
        self._save()
        self._tell()

    def _save(self) -> None:
        self._saved = self._autosave.save(self._saved.with_game(self._game.copy()))

    def _tell(self) -> None:
        """Say what has happened since last time, and show the board."""
        game, say = self._game, self._screen.say
        if undone := [move for move in self._told[len(game.moves) :] if not move.is_pass]:
            say(f"Took back {' '.join(map(str, undone))}.")
        for ply in game.history[len(self._told) :]:
            side = ply.color.title()
            if ply.move.is_pass:
                say(f"{side} has no move and must pass.", bold=True)
            else:
                number = game.start.empties - ply.position.empties + 1
                flips = plural(len(ply.position.flips(ply.move)), "disc")
                say(f"{number}. {side} plays {ply.move} and flips {flips}.")
        self._told = game.moves
        names = {color: self._saved.name(color) for color in Color}
        self._screen.show(game, names, self._status())

    def _status(self) -> str:
        turn = self._game.turn
        if self._game.is_over:
            return "Game over"
        return f"{turn.title()} {'to move' if self._saved.player(turn) == HUMAN else 'is thinking'}"

    def _conclude(self) -> None:
        game, say = self._game, self._screen.say
        if transcript := game.transcript():
            say(f"Transcript: {transcript}")
        if outcome := game.outcome():
            say(str(outcome), bold=True)
        else:
            discs = "-".join(str(game.position.count(color)) for color in Color)
            can_resume = self._autosave.is_saved and transcript
            advice = " To go on: outflank play --resume" if can_resume else ""
            say(f"Adjourned at {discs}.{advice}", bold=True)
