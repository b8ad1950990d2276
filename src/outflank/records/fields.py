"""Values that several formats spell alike: names, numbers, dates, clocks and scores."""

import datetime
import re
import unicodedata

from outflank.records.record import Record, Result
from outflank.rules import Color, Move, Termination, TimeControl

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_PLACEHOLDERS = ("?", "???", "-")
_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-./年](\d\d?)(?:[-./月](\d\d?))?|(\d\d)(\d\d))?(?!\d)")
_YEAR = re.compile(r"\b(?:18|19|20)\d\d\b")
_DISCS = re.compile(r"(\d\d?) ?[-\u2013:] ?(\d\d?)")
_POINTS = {"1-0": Result(Color.BLACK), "0-1": Result(Color.WHITE), "1/2-1/2": Result(None, 0)}


def fold(text: str) -> str:
    """Lower case and trimmed, with full-width letters and digits made plain."""
    return unicodedata.normalize("NFKC", text).lower().strip()


def plain(text: str) -> str:
    """A name as one line that a terminal can safely show. Placeholders such as `?` are empty."""
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return "" if text in _PLACEHOLDERS else text


def parse_number(text: str) -> float | None:
    text = fold(text).replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def format_number(number: float) -> str:
    """To three decimals at most, and never with an exponent, which other programs cannot read."""
    return f"{number:z.3f}".rstrip("0").rstrip(".")


def parse_date(text: str) -> str:
    """As much of `1997-08-04` as is certain. Of `04/08/1997` that is only the year."""
    text = fold(text)
    if text.isdecimal() and 9 <= len(text) <= 10:
        return datetime.datetime.fromtimestamp(int(text), datetime.UTC).date().isoformat()
    if match := _YEAR_FIRST.match(text):
        parts = [int(part) for part in match.groups() if part]
        for known in range(len(parts), 0, -1):
            try:
                return datetime.date(*[*parts[:known], 1, 1][:3]).isoformat()[: 1 + 3 * known]
            except ValueError:
                continue
    year = _YEAR.search(text)
    return str(int(year[0])) if year else ""


def parse_seconds(text: str) -> float | None:
    """Seconds from `90.5`, `1:30.5` or `0:01:30.5`."""
    seconds = 0.0
    for part in text.split(":", 2):
        number = parse_number(part)
        if number is None or number < 0:
            return None
        seconds = 60 * seconds + number
    return round(seconds, 6)


def format_move(move: Move) -> str:
    """As GGF, OBF and the NBoard protocol have it."""
    return "PA" if move.is_pass else str(move).upper()


def format_clock(seconds: float) -> str:
    """`05:00`, or `1:30:00` from an hour up."""
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    hours = f"{minutes // 60}:" if minutes >= 60 else ""
    return f"{hours}{minutes % 60:02}:{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")


def parse_time_control(main: str, increment: str = "") -> TimeControl | None:
    seconds = parse_seconds(main)
    return TimeControl(seconds, parse_seconds(increment) or 0) if seconds else None


def parse_score(text: str) -> Result | None:
    """A result such as `34-30` or `1-0`, with Black first."""
    text = fold(text)
    if text in _POINTS:
        return _POINTS[text]
    discs = _DISCS.fullmatch(text)
    if discs and 0 < int(discs[1]) + int(discs[2]) <= 64:
        return Result.from_margin(int(discs[1]) - int(discs[2]))
    return None


def result_to_write(record: Record) -> Result | None:
    """The stated result, with the replayed one for whatever it leaves out."""
    stated, outcome = record.result, record.game.outcome()
    if outcome is None:
        return stated
    komi = record.komi if outcome.termination is Termination.NORMAL else 0
    replayed = Result.from_margin(outcome.margin() - komi, outcome.termination)
    if stated is None or stated == Result(replayed.winner, None, replayed.termination):
        return replayed
    return stated
