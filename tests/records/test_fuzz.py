"""Damaged input of every kind gives games or `RecordError`, and nothing else."""

import gzip
import os
import random

import pytest

from outflank import Game
from outflank.records import RecordError, format_record, parse_records
from tests.records.support import START, TEXTS, only, wthor, wthor_names, zipped

ROUNDS = int(os.environ.get("OUTFLANK_FUZZ_ROUNDS", "300"))
EMPTY_ROW = b". . . . . . . .\n"
SEEDS = {name: text.encode() for name, text in TEXTS.items()} | {
    "ggf tags": b"2 (;GM[Othello]DT[947375357]TB[5:00/1/2]TY[8k]KM[1.5]RE[2:r]B[f5/1/2]W[d6];)",
    "sgf tree": b"(;GM[2]TM[9]OT[1 fischer]AB[e4][de]AW[dd:dd][e5]RE[B+2](;B[fe]BL[8])(;B[]))",
    "pgn tags": b'[Variant "reversi"]\n[TimeControl "9+1"]\n[FEN "8/8/8/3pP3/3Pp3/8/8/8 b"]\n'
    b"1. P@f4 {[%emt 0:01]} (1. d3) $1 1-0",
    "obf": f"% x\n{START} X; F5:+0; --:-127;\n{START} O;e3\n{Game('f5')}\n".encode(),
    "wrapped": b"Title\n1. f5 d6 2. c3\nd3 3. c4 f4 33-31\n+d3-c3: -04 10\n",
    "grid": EMPTY_ROW * 4 + b". . . ## () 1 . .\n. . . 2 . . . .\n" + EMPTY_ROW * 2,
    "wthor": wthor(),
    "gzip": gzip.compress(TEXTS["ggf"].encode(), mtime=0),
    "zip": zipped({"a.wtb": wthor(), "WTH.JOU": wthor_names(20, "???", "Ann"), "b": "f5d6"}),
}
SPLINTERS = [
    *(bytes([byte]) for byte in b'[](){};:,"\\/-.*|%\n\r\t 0189\0\xff'),
    *(text.encode() for text in ("pass", "nan", "1e999", "null", "true", "[]", "\u0663", "\u00b2")),
    b"9" * 5000,
    b"\\ud800",
]


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, other = rng.randint(0, len(data)), rng.choice([data, *SEEDS.values()])
        start = rng.randint(0, len(other))
        new = rng.choice([b"", rng.randbytes(1), rng.choice(SPLINTERS), other[start : start + 30]])
        data = data[:at] + new + data[at + rng.choice([0, 1, len(new), len(new), 9, 999]) :]
    return data


@pytest.mark.parametrize("name", SEEDS)
def test_only_record_errors_escape(name):
    assert list(parse_records(SEEDS[name]))
    rng, errors, games = random.Random(name), [], 0
    for _ in range(ROUNDS):
        records = list(parse_records(damaged(SEEDS[name], rng), on_error=errors.append))
        games += len(records)
        for record in records[-1:]:
            copy = only(format_record(record, rng.choice(["transcript", "ggf", "sgf", "pgn"])))
            assert copy.game.transcript() == record.game.transcript()
    assert games
    assert errors
    for error in errors:
        assert isinstance(error, RecordError)
        assert len(str(error)) < 400
        assert not any(character < " " for character in str(error))
