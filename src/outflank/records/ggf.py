"""GGF, the format of the Generic Game Server and of NBoard: `(;GM[Othello]...B[F5]W[D6];)`."""

import re
import reprlib
from collections.abc import Iterator

from outflank.records import fields
from outflank.records.errors import RecordError, UnsupportedGameError
from outflank.records.record import Entry, Record, Result
from outflank.records.replay import Turn, replay_turns
from outflank.records.text import Text, end_of
from outflank.rules import Color, Ply, Position, Termination, TimeControl
from outflank.rules.game import STANDARD_START

_OPEN = r"\(\s{0,64};\s{0,64}(?=[A-Za-z]{1,2}\[)"
_OPENING = re.compile(_OPEN)
# A game that was cut short ends where the next begins, even in the middle of a value.
_EXTENT = re.compile(rf"{_OPEN}(?:[^[()]++|\[(?:[^](]++|(?!{_OPEN})\()*+\]?)*+\)?")
_TAG = re.compile(r"\s*+([A-Za-z]++)\[([^]]*+)\]")

_COLORS = {"B": Color.BLACK, "W": Color.WHITE}
_ENDINGS = {"r": Termination.RESIGNATION, "t": Termination.TIME}
_SUFFIXES = {Termination.RESIGNATION: ":r", Termination.TIME: ":t", Termination.FORFEIT: ":r"}
_NO_BRACKETS = str.maketrans("[]", "()")  # GGF has no escapes.


def read(text: Text) -> Iterator[Entry]:
    return text.entries(_parse, opening=_OPENING, find_end=_find_end)


def _find_end(text: str, start: int, limit: int) -> int:
    return end_of(_EXTENT, text, start, limit)


def _parse(text: str) -> Record:
    tags, turns = {}, []
    at = end_of(_OPENING, text, 0, len(text))
    while match := _TAG.match(text, at):
        name, value, at = match[1].upper(), match[2], match.end()
        if name in _COLORS:
            move, _evaluation, seconds = f"{value}//".split("/")[:3]
            taken = fields.parse_seconds(seconds) if seconds else None
            turns.append(Turn(move, _COLORS[name], taken))
        else:
            tags[name] = value
    if not text.endswith(")"):
        raise RecordError("the game is cut short: it does not end with ;)")
    if "".join(text[at:].split()) not in (";)", ")"):
        raise RecordError(f"expected a tag such as B[F5], but found {reprlib.repr(text[at:])}")
    return Record(
        replay_turns(turns, _parse_start(tags), _parse_clock(tags)),
        black=fields.plain(tags.get("PB", "")),
        white=fields.plain(tags.get("PW", "")),
        date=fields.parse_date(tags.get("DT", "")),
        site=fields.plain(tags.get("PC", "")),
        black_rating=fields.parse_number(tags.get("RB", "")),
        white_rating=fields.parse_number(tags.get("RW", "")),
        result=_parse_result(tags.get("RE", "")),
        komi=fields.parse_number(tags.get("KM", "")) or 0,
    )


def _parse_start(tags: dict[str, str]) -> Position:
    """The start, if this is a game that Outflank plays."""
    if fields.fold(tags.get("GM", "othello")) not in ("othello", "reversi"):
        raise UnsupportedGameError(f"the game is {reprlib.repr(tags['GM'])}, not Othello")
    kind, board = fields.fold(tags.get("TY", "")), fields.fold(tags.get("BO", ""))
    cells = board.lstrip("0123456789")
    # The number after an `r` counts the discs of a random start.
    for size in (board.removesuffix(cells), *re.findall(r"(?<![r\d])\d+", kind)):
        if size not in ("", "8"):
            shape = "10x10 with cut corners" if size == "88" else f"{size[:9]}x{size[:9]}"
            raise UnsupportedGameError(f"the board is {shape}, and only 8x8 is supported")
    if "a" in kind:
        raise UnsupportedGameError("anti-reversi, where the fewest discs win, is not supported")
    return Position(cells) if "BO" in tags else STANDARD_START


def _parse_clock(tags: dict[str, str]) -> TimeControl | None:
    """The clock or, where the sides' clocks differ, the shorter one."""
    clocks = (
        fields.parse_time_control(*(part.partition(",")[0] for part in tags[name].split("/")[:2]))
        for name in ("TI", "TB", "TW")
        if name in tags
    )
    return min(filter(None, clocks), key=lambda clock: clock.seconds, default=None)


def _parse_result(text: str) -> Result | None:
    number, _, ending = fields.fold(text).partition(":")
    margin = fields.parse_number(number)
    if margin is None or abs(margin) >= 127:  # Edax writes -127 for an unfinished game.
        return None
    return Result.from_margin(margin, _ENDINGS.get(ending, Termination.NORMAL))


def write(record: Record) -> str:
    """Only the tags that NBoard knows, with nothing between them, and every pass."""
    game, clock = record.game, record.time_control
    cells, turn = game.start.board_string().replace("X", "*").split()
    increment = f"/{fields.format_clock(clock.increment)}" if clock and clock.increment else ""
    tags = {
        "GM": "Othello",
        "PC": _format_name(record.site or record.event),
        "DT": fields.parse_date(record.date) or None,
        "PB": _format_name(record.black),
        "PW": _format_name(record.white),
        "RB": None if record.black_rating is None else fields.format_number(record.black_rating),
        "RW": None if record.white_rating is None else fields.format_number(record.white_rating),
        "TI": fields.format_clock(clock.seconds) + increment if clock else "0",
        "TY": "8k" if record.komi else "8",
        "KM": fields.format_number(record.komi) if record.komi else None,
        "RE": _format_result(fields.result_to_write(record)),
        "BO": " ".join(("8", *(cells[at : at + 8] for at in range(0, 64, 8)), turn)),
    }
    head = "".join(f"{name}[{value}]" for name, value in tags.items() if value is not None)
    return f"(;{head}{''.join(map(_format_ply, game.history))};)"


def _format_name(name: str) -> str:
    return fields.plain(name).translate(_NO_BRACKETS)


def _format_result(result: Result | None) -> str:
    if result is None:
        return "?"
    margin = result.margin
    if margin is None:
        if result.winner and result.termination is Termination.NORMAL:
            return "?"  # GGF cannot name a winner without a margin.
        margin = {Color.BLACK: 64, Color.WHITE: -64, None: 0}[result.winner]
    return f"{margin:+z.3f}{_SUFFIXES.get(result.termination, '')}"


def _format_ply(ply: Ply) -> str:
    seconds = "" if ply.seconds is None else f"//{fields.format_number(ply.seconds)}"
    return f"{ply.color[0].upper()}[{fields.format_move(ply.move)}{seconds}]"
