"""The JSON of the Othello Quest app: one game, a list of them, or one a line."""

import json
import re
import reprlib
from collections.abc import Iterator
from typing import Any

from outflank.records import fields
from outflank.records.errors import RecordError, UnsupportedGameError
from outflank.records.movetext import tokens
from outflank.records.record import Entry, Record
from outflank.records.replay import Turn, replay_turns
from outflank.records.text import Text, end_of
from outflank.rules import TimeControl

_OPENING = re.compile(r"\{")
# Where games stand one a line, one that was cut short ends at the next.
_NEXT_LINE_OF_JSON = re.compile(r'\n\{"')
_UP_TO_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\\n]++|\\.?)*+"?)*+')


def read(text: Text) -> Iterator[Entry]:
    return text.entries(_parse, opening=_OPENING, find_end=_find_end, resume=_NEXT_LINE_OF_JSON)


def _find_end(text: str, start: int, limit: int) -> int:
    at, depth = start + 1, 1
    while depth and (at := end_of(_UP_TO_BRACE, text, at, limit)) < limit:
        if _NEXT_LINE_OF_JSON.match(text, at - 1):
            break
        at, depth = at + 1, depth + (1 if text[at] == "{" else -1)
    return at


def _parse(text: str) -> Record:
    try:
        document = json.loads(text)
    except RecursionError:
        raise RecordError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise RecordError(f"the JSON is broken: {getattr(error, 'msg', error)}") from error
    game = _at(document, "args", 0) or document
    moves = _at(game, "position", "moves")
    if not isinstance(moves, list):
        raise RecordError("this JSON is not an Othello Quest game: it has no position.moves")
    kind = _at(game, "gtype") or "reversi"
    if not _text(kind).startswith("reversi") or _at(game, "position", "size") not in (None, 8):
        raise UnsupportedGameError(f"the game {reprlib.repr(kind)} is not Reversi on 8x8")
    dealt, seconds = list(_turns(_at(game, "position", "startPos"))), _seconds(_at(game, "tcb"))
    clock = TimeControl(seconds) if seconds else None
    return Record(
        replay_turns((*dealt, *_turns(moves)), time_control=clock),
        black=fields.plain(_text(_at(game, "players", 0, "name"))),
        white=fields.plain(_text(_at(game, "players", 1, "name"))),
        date=fields.parse_date(_text(_at(game, "created"))),
        site="Othello Quest",
        black_rating=_number(_at(game, "players", 0, "oldR")),
        white_rating=_number(_at(game, "players", 1, "oldR")),
        random_plies=len(dealt),
    )


def _turns(moves: object) -> Iterator[Turn]:
    """Moves from a transcript, or from a list of squares or of objects like `{"m": "f5"}`."""
    for entry in moves if isinstance(moves, list) else [moves]:
        if isinstance(entry, str):
            yield from map(Turn, tokens(fields.fold(entry)))
        elif move := entry.get("m") if isinstance(entry, dict) else entry:
            name = move if isinstance(move, str) else reprlib.repr(move)
            yield Turn("pass" if name == "-" else name, None, _seconds(_at(entry, "t")))


def _at(value: Any, *path: str | int) -> object:
    """The value at the end of a path of keys and indexes, or None if it leads nowhere."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _number(value: object) -> float | None:
    if isinstance(value, str):
        value = fields.parse_number(value)
    return float(value) if isinstance(value, int | float) and 0 <= value < 1e12 else None


def _seconds(milliseconds: object) -> float | None:
    number = _number(milliseconds)
    return None if number is None else number / 1000
