"""Real files from many producers, against what is known to be in them."""

import csv

from outflank import Color, Position
from outflank.records import UnsupportedGameError, read_records
from tests.support import data_path


def test_every_sample_gives_its_expected_row():
    table = data_path("samples/expected.tsv")
    expected = list(csv.reader(table.read_text().splitlines(), delimiter="\t"))[1:]
    found, errors = [], []
    for name, *_ in expected:
        records = list(read_records(table.with_name(name), on_error=errors.append))
        game = records[0].game
        found.append(
            [
                name,
                str(len(records)),
                game.transcript().rpartition(";")[2],
                "-".join(str(game.position.count(color)) for color in Color),
                "yes" if game.is_over else "no",
                "standard" if game.start == Position() else game.start.board_string(),
            ]
        )
    assert len(expected) >= 26
    assert found == expected
    assert [(type(error), str(error)) for error in errors] == [
        (UnsupportedGameError, "game 1, line 1: the board is 4x4, and only 8x8 is supported")
    ]
