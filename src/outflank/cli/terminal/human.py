"""A person at the keyboard, as a player."""

from pathlib import Path

from outflank.cli.searches import describe_source
from outflank.cli.terminal.screen import Screen
from outflank.engine import Engine, Limit
from outflank.files import write_atomically
from outflank.rules import Action, Color, Game, IllegalMoveError, MalformedMoveError, Move
from outflank.rules.game import placements
from outflank.rules.player import HUMAN
from outflank.store import SavedGame

HINT_LIMIT = Limit(depth=16, time=1)
HINT_MOVES = 3
HINT_HASH_MB = 16

HELP = """\
f5         Place a disc: its column, then its row.
moves      List the legal moves.
hint       Show the engine's best moves.
undo       Take back your last move, and any reply.
save FILE  Write the transcript to a file. Without FILE, show it.
resign     Give up.
quit       Leave the game for later."""


class Human:
    """Whoever is at the keyboard, for one side or both. A mistake in typing costs nothing."""

    name = ""

    def __init__(self, screen: Screen, saved: SavedGame) -> None:
        self._screen = screen
        self._colors = {color for color in Color if saved.player(color) == HUMAN}
        # A file that holds one of these is an earlier save of this game, and may be replaced.
        self._earlier_saves = {f"{saved.game.transcript()}\n".encode()}

    def choose(self, game: Game) -> Move | Action:
        while (line := self._screen.ask(f"{game.turn.title()}> ")) is not None:
            if choice := self._obey(line, game):
                return choice
        return Action.ADJOURN

    def close(self) -> None:
        pass

    def _obey(self, line: str, game: Game) -> Move | Action | None:
        say = self._screen.say
        match line.lower().split():
            case []:
                pass
            case ["quit" | "q" | "exit"]:
                return Action.ADJOURN
            case ["resign"]:
                return Action.RESIGN
            case ["undo" | "u"]:
                if any(ply.color in self._colors for ply in placements(game)):
                    return Action.UNDO
                say(f"{game.turn.title()} has no move to take back.")
            case ["hint"]:
                say(_hint(game))
            case ["moves"]:
                say(f"Legal moves: {game.legal_moves}")
            case ["save", *_]:
                say(self._save(game, line[len("save") :].strip().strip("\"'")))
            case ["help" | "?"]:
                for entry in HELP.splitlines():
                    say(entry)
            case [column, row] if len(column) == len(row) == 1:
                return self._move(column + row, game)
            case _:
                return self._move(line, game)
        return None

    def _move(self, text: str, game: Game) -> Move | None:
        try:
            game.position.play(text)
        except MalformedMoveError as error:
            self._screen.say(f"{error}. Or type help.")
        except IllegalMoveError as error:
            self._screen.say(f"{error}. Legal moves: {game.legal_moves}")
        else:
            return Move(text)
        return None

    def _save(self, game: Game, name: str) -> str:
        transcript = game.transcript()
        if not transcript:
            return "There is no move to save yet."
        if not name:
            return f"Transcript: {transcript}"
        content = f"{transcript}\n".encode()
        try:
            path = Path(name).expanduser()
            if path.exists() and not self._is_earlier_save(path):
                return f"Not saved: {name} holds something else. Give another name."
            write_atomically(path, content)
        except (OSError, ValueError, RuntimeError) as error:
            return f"Not saved: {name}: {getattr(error, 'strerror', None) or error}"
        self._earlier_saves.add(content)
        return f"Saved to {name}. To go on from there, give that file to outflank play."

    def _is_earlier_save(self, path: Path) -> bool:
        longest = max(map(len, self._earlier_saves))
        is_small = path.is_file() and path.stat().st_size <= longest
        return is_small and path.read_bytes() in self._earlier_saves


def _hint(game: Game) -> str:
    with Engine(hash_mb=HINT_HASH_MB) as engine:
        analysis = engine.analyse(game, HINT_LIMIT, top=HINT_MOVES)
    moves = ", ".join(f"{line.move} ({line.score})" for line in analysis.lines)
    return f"Hint: {moves}: your final margin, {describe_source(analysis.score)}."
