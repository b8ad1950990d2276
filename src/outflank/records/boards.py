"""Positions as they stand in records: board strings, diagrams and Edax's FEN."""

import re
import reprlib
from collections.abc import Iterable, Iterator

from outflank.records.errors import RecordError
from outflank.records.fields import fold
from outflank.records.text import MAX_RECORD
from outflank.rules import Position

_CELL = r"[-._x*b@ow01]"
_SIDE = r"(?:(black|white)(?: \([xo]\))?(?: *+to (?:move|play))?|([x*b@ow01]))"
_BOARD = re.compile(rf"((?:{_CELL}\s*+){{64}})[;,]?\s*+{_SIDE}(?!{_CELL}|\d)")
# So many cells are meant as a board, even if some are missing or mistyped.
_MANY_CELLS = re.compile(rf"(?:{_CELL}\s*+){{24}}")
_ROW = re.compile(rf"(?:[1-8]\s*+\|?\s*+)?((?:{_CELL}\s*+){{8}})\|?\s*+[1-8]?")
_CELLS = re.compile(rf"(?:{_CELL}\s*+){{8,64}}+")
_SIDE_ALONE = re.compile(rf"{_SIDE}\s*+(?:;.*)?")
_COLUMN_LETTERS = re.compile(r"\s*+".join("abcdefgh"))
FEN = re.compile(r"((?:[pP1-8]{1,8}/){7}[pP1-8]{1,8})\s++([bwBW])(?: - - \d++ \d++)?")


def is_board(text: str) -> bool:
    """Whether folded text opens with a board string, good or bad, rather than a ruled line."""
    board = text.partition(";")[0][:200]
    return bool(_MANY_CELLS.search(board) and re.search("[xo@]|[bw][-._bw]|0[-.1]|-\\*", board))


def split_board(text: str) -> tuple[Position, str]:
    """The position that opens folded text, and the rest of the text."""
    match = _BOARD.match(text)
    if match is None:
        return Position(text.partition(";")[0]), text.partition(";")[2]
    symbols = "".join(match[1].split()) + (match[2] or match[3])[0]
    return Position(_settle_digits(symbols)), text[match.end() :]


def _settle_digits(symbols: str) -> str:
    """Read `0` as the one side that has no other symbol. Programs differ on which it means."""
    symbols = symbols.replace("1", "o")
    has_black, has_white = (any(s in symbols for s in side) for side in ("x*b@", "ow"))
    return symbols if has_black == has_white else symbols.replace("0", "o" if has_black else "x")


def join_rows(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines, with each board that is spread over several put on one."""
    first, cells = 0, ""
    for number, line in lines:
        text = fold(line) if len(line) <= MAX_RECORD else "?"
        if _COLUMN_LETTERS.fullmatch(text):
            continue
        row = _ROW.fullmatch(text)
        more = "".join((row[1] if row else text if _CELLS.fullmatch(text) else "").split())
        if more and len(cells) + len(more) <= 65:
            first, cells = first if cells else number, cells + more
        elif len(cells) == 64 and _SIDE_ALONE.fullmatch(text):
            yield first, f"{cells} {text}"
            cells = ""
        else:
            if cells:
                yield first, cells
            first, cells = number, more
            if not more:
                yield number, line
    if cells:
        yield first, cells


def parse_fen(text: str) -> Position:
    """Rows 8 down to 1, with `p` for Black, `P` for White and digits for empty squares."""
    match = FEN.match(text.strip())
    rows = re.sub(r"\d", lambda run: "-" * int(run[0]), match[1]).split("/") if match else []
    if not match or any(len(row) != 8 for row in rows):
        raise RecordError(f"the FEN {reprlib.repr(text)} is not 8 rows of 8 squares and a side")
    return Position("".join(reversed(rows)).replace("p", "X").replace("P", "O") + match[2])


def format_fen(position: Position) -> str:
    cells = position.board_string().replace("X", "p").replace("O", "P")
    rows = "/".join(cells[at : at + 8] for at in range(56, -1, -8))
    return f"{re.sub('-+', lambda run: str(len(run[0])), rows)} {position.turn[0]} - - 0 1"
