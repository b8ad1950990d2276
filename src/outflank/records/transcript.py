"""Plain text: transcripts, one a line or wrapped, and positions with moves or answers."""

import re
import reprlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from outflank.records import boards, obf
from outflank.records.errors import Origin, RecordError
from outflank.records.fields import fold
from outflank.records.movetext import SQUARE, TWO_MOVES, scan_moves, split_score
from outflank.records.record import Entry, Record, Result
from outflank.records.replay import Turn, count_legal, not_a_move, replay_moves, replay_turns
from outflank.records.text import MAX_RECORD, TOO_LONG, Text, refuse
from outflank.rules import Color, Game, InputError, Position
from outflank.rules.game import STANDARD_START

_COMMENT_MARKS = ("%", "#", "//")
_REMARK = re.compile(r"\{[^{}]*+\}|\s(?:[%#]|//).*")
# A bullet, or a label such as `Game 2:` or `棋譜`, before the moves.
_LABEL = re.compile(r"[^:]{0,80}+:(?=.*?[a-h][1-8])|(?:[^\x00-\x7f]|[\s(])++")
# A name after the moves, as opening lists have it.
_NAME = re.compile(r"(?<=\d)(?:\t|  )\s*+(?!pass)(?=[^\W\d]{3}|\W*+[^\W\d]{3})")
_WORD = re.compile(r"(?!pas|ass)[^\W\d]{3}|[^\x00-\x7f\W]")
_SQUARE = re.compile(SQUARE)
_LOGISTELLO = re.compile(r"((?:[+-][a-h][1-8])++): *+([+-]\d\d?) ++\d++")
_RULED_LINE = re.compile(r"[\W_]{3,}+")
_NUMBERED = re.compile(r"\d\d?\.")
_MAX_PLIES = 128  # More than any game has, passes included.


@dataclass(slots=True)
class _Line:
    """What a line of moves holds. It is a game, or a part of one."""

    number: int
    moves: bytes = b""
    typo: str = ""  # What stands where the next move should.
    start: Position | None = None
    result: Result | None = None
    is_numbered: bool = False


def read(text: Text) -> Iterator[Entry]:
    game: list[_Line] = []
    is_first = True
    for item in _items(text.lines()):
        if isinstance(item, _Line) and game and _continues(game, item):
            game.append(item)
            continue
        if isinstance(item, _Line) and not (item.moves or item.typo or item.start):
            continue
        if game:
            yield from _entries(game, is_alone=False)
        is_first = is_first and not game and isinstance(item, _Line)
        game = [item] if isinstance(item, _Line) else []
        if not isinstance(item, _Line):
            yield item
    if game:
        yield from _entries(game, is_alone=is_first)


def parse_game(text: str) -> Record:
    """The one game in a piece of text, such as a cell of a table."""
    item = _scan_line(0, " ".join(text.split()))
    return _parse([item]) if isinstance(item, _Line) else item[1]()


def write(record: Record) -> str:
    # An empty line would read as no game at all.
    return record.game.transcript() or f"{STANDARD_START.board_string()};"


def _items(lines: Iterable[tuple[int, str]]) -> Iterator[_Line | Entry]:
    """The lines of moves, and the records that are whole in one line. Titles are left out."""
    title: tuple[int, str] | None = None
    has_data = False
    for number, line in _mend_split_squares(boards.join_rows(lines)):
        if len(line) > MAX_RECORD:
            has_data = True
            yield number, partial(refuse, TOO_LONG)
            continue
        text = fold(line)
        if text.startswith(_COMMENT_MARKS):
            continue
        if _RULED_LINE.fullmatch(text) and text != "@@@@" and not boards.is_board(text):
            continue
        item = _scan_line(number, line)
        if isinstance(item, _Line) and item.start is None:
            if _is_prose(item, text):
                title = title or (number, line)
                if has_data:
                    yield number, partial(refuse, f"{reprlib.repr(line.strip())} is not a game")
                continue
            if not (item.moves or item.typo or has_data):
                title = title or (number, line)
                continue
        has_data = True
        yield item
    if title and not has_data:
        cause = f"{reprlib.repr(title[1].strip())} is not a game or a position in any known format"
        raise RecordError(cause, Origin(line=title[0]))


def _is_prose(line: _Line, text: str) -> bool:
    return bool(
        line.typo and _WORD.search(text) and not TWO_MOVES.search(text)
    ) and not count_legal(line.moves)


def _mend_split_squares(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Undo a line break between the letter and the digit of a square."""
    held: tuple[int, str] | None = None
    for number, line in lines:
        if held:
            if re.match(r"[1-8](?:[a-hA-H]|\s*$)", line):
                held, line = (held[0], held[1] + line[0]), line[1:]
            yield held
        held = (number, line) if re.fullmatch(r"[1-8][a-hA-H]", line[-2:]) else None
        if not held:
            yield number, line
    if held:
        yield held


def _scan_line(number: int, line: str) -> _Line | Entry:
    text, start = _REMARK.sub(" ", fold(line)).strip(), None
    if logistello := _LOGISTELLO.fullmatch(text):
        return number, partial(_parse_logistello, logistello[1], int(logistello[2]))
    try:
        if fen := boards.FEN.match(line.strip()):
            start, text = boards.parse_fen(fen[0]), fold(line.strip()[fen.end() :])
        elif boards.is_board(text):
            start, text = boards.split_board(text.strip('"'))
    except InputError as error:
        return number, partial(refuse, str(error))
    if start and obf.has_answers(text):
        return number, partial(_parse_problem, start, text)
    if (label := _LABEL.match(text)) and not _holds_moves(label[0]):
        text = text[label.end() :]
    if (name := _NAME.search(text)) and not TWO_MOVES.search(text, name.end()):
        text = text[: name.start()] if _SQUARE.search(text, 0, name.start()) else text
    text, result = split_score(text)
    return _Line(number, *scan_moves(text), start, result, bool(_NUMBERED.match(text)))


def _holds_moves(label: str) -> bool:
    return bool(TWO_MOVES.search(label) or scan_moves(label)[0])


def _continues(game: list[_Line], line: _Line) -> bool:
    """Whether a line goes on with the game above it: it does if that takes it further."""
    if line.start or game[-1].result or len(game) > _MAX_PLIES:
        return False
    if not (line.moves or line.typo):
        return line.result is not None
    start, moves = game[0].start or STANDARD_START, b"".join(part.moves for part in game)
    afresh, is_wrapped = count_legal(line.moves), len(game) > 1 or line.is_numbered
    onward = count_legal(moves + line.moves, start) - len(moves)
    if onward < 0 or any(part.typo for part in game):
        # Past a fault, the rest of a wrapped game should not be reported line by line.
        fits = len(moves) + len(line.moves) <= start.empties + 8
        return fits and is_wrapped and afresh < 3 and not (afresh and len(game) == 1)
    if onward != afresh:
        return onward > afresh
    if line.moves and onward == len(line.moves):
        return game[0].start is None or len(game) > 1
    return is_wrapped and not Game(moves, start=start).is_over


def _entries(game: list[_Line], *, is_alone: bool) -> Iterator[Entry]:
    """The game or, among other games, its lines singly if each is a game as well."""
    is_list = (
        len(game) > 1
        and not is_alone
        and all(line.moves and count_legal(line.moves) == len(line.moves) for line in game)
    )
    for lines in [[line] for line in game] if is_list else [game]:
        yield lines[0].number, partial(_parse, lines)


def _parse(lines: list[_Line]) -> Record:
    start, moves = lines[0].start or STANDARD_START, b""
    for line in lines:
        moves += line.moves
        if line.typo:
            raise not_a_move(line.typo, moves, start)
    return Record(replay_moves(moves, start), result=lines[-1].result)


def _parse_problem(position: Position, answers: str) -> Record:
    return Record(Game(start=position), answers=obf.parse_answers(answers, position))


def _parse_logistello(moves: str, margin: int) -> Record:
    """Moves such as `+d3-c3`, where the sign is the side."""
    turns = (
        Turn(moves[at + 1 : at + 3], Color.BLACK if moves[at] == "+" else Color.WHITE)
        for at in range(0, len(moves), 3)
    )
    return Record(replay_turns(turns), result=Result.from_margin(margin))
