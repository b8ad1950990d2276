"""`outflank convert`, and the INPUT argument that it shares with other commands."""

import re

import pytest

from outflank import InputError
from outflank.cli.inputs import Input
from tests.cli.support import outflank
from tests.records.support import GAMES, START, TEXTS, only
from tests.support import run_outflank


def convert(source, to="transcript", **options):
    process = run_outflank("convert", source, "--to", to, **options)
    return process.returncode, process.stdout, process.stderr


def convert_all(*sources, **options):
    process = run_outflank("convert", *sources, "--to", "transcript", **options)
    return process.returncode, process.stdout, process.stderr


def test_a_file_standard_input_or_the_text(tmp_path):
    path = tmp_path / "games.dat"
    path.write_bytes(TEXTS["pgn"].encode("utf-16"))
    expected = (0, "\n".join(GAMES) + "\n", "")
    assert convert(path) == convert("-", input=TEXTS["sgf"]) == convert(TEXTS["ggf"]) == expected


def test_names_are_utf_8_whatever_the_console():
    _, output, _ = convert("-", "GGF", input='[Black "村上"] f5', env={"PYTHONIOENCODING": "ascii"})
    assert only(output).black == "村上"


def test_a_bad_game_is_named_and_the_rest_are_converted(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("f5f5\nf5d6\n")
    message = f"outflank: {path}: game 1, line 1: move 2: White cannot play f5: it is occupied\n"
    assert convert(path) == (1, "f5d6\n", message)


def test_nothing_to_convert_is_one_message():
    message = "outflank: game 1, line 1: move 2: White cannot play f5: it is occupied\n"
    assert convert("f5f5") == (2, "", message)


@pytest.mark.parametrize(
    "name", ["games.pgn", "f5d6.txt", "data/f5", r"C:\games\round 1", "game1", "my games"]
)
def test_a_missing_file_is_not_taken_for_moves(name, capsys):
    with pytest.raises(InputError) as caught:
        list(Input(name))
    assert (str(caught.value), capsys.readouterr().err) == (f"{name}: no such file", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f5d6z9", "'z9' is not a move"),
        ("1. f5 oops 1/2-1/2", "'oops' is not a move"),
        ("f5" * 3000, "it is occupied"),
        (START[1:], "63 symbols"),
        (START.replace("-", ".").rstrip(".") + "XX", "64 cells"),
        ("", "holds no game"),
    ],
)
def test_bad_text_is_not_taken_for_a_file(text, message):
    with pytest.raises(InputError, match=message):
        list(Input(text))


def test_every_bad_game_is_named_when_none_is_good(capsys):
    games = Input("f5f5\nf5a1")
    with pytest.raises(InputError, match="none of the 2 games"):
        list(games)
    assert games.failures == capsys.readouterr().err.count("outflank: game") == 2


def test_several_inputs_and_a_missing_one_among_them(tmp_path):
    (tmp_path / "a.txt").write_text("f5f6")
    (tmp_path / "b.txt").write_text("d3c3")
    status, out, err = convert_all("f5", "d6", "c3", "absent.pgn", tmp_path, "c4e3")
    assert (status, out.split()) == (1, ["f5d6c3", "f5f6", "d3c3", "c4e3"])
    assert err == "outflank: absent.pgn: no such file\n"


def test_the_first_few_errors_and_warnings_are_shown_and_the_rest_counted():
    status, _, err = convert_all("-", input="f5f5\n" * 1500 + f"{START}\n" * 5)
    lines = err.splitlines()
    assert (status, len(lines), err.count("no side to move")) == (1, 15, 3)
    assert "1,490 more games" in lines[-2]
    assert "2 more warnings" in lines[-1]


def test_an_encoding_and_an_order_of_dates(tmp_path):
    (path := tmp_path / "club.csv").write_text("black,date,moves\nИля,4/8/2021,f5", "cp1251")
    status, _, err = convert_all(path)
    assert (status, "--encoding" in err, "--dates" in err) == (0, True, True)
    done = run_outflank("convert", path, "--to", "sgf", "--encoding", "cp1251", "--dates", "dmy")
    assert ("PB[Иля]DT[2021-08-04]" in done.stdout, done.stderr) == (True, "")


def test_help_shows_no_python_and_nan_is_no_number():
    for command in "convert", "archive import", "train run", "match":
        assert not re.search(r"<(str|path|list)", outflank(*command.split(), "--help").out)
    refused = outflank("match", "agent:random", "agent:greedy", "--move-time", "nan")
    assert (refused.status, "--move-time: the time must be" in refused.err) == (2, True)


@pytest.mark.parametrize("group", ["", "archive", "assignment", "book", "repertoire", "train"])
def test_no_command_is_cut_short_in_a_list(group):
    commands = outflank(*group.split(), "--help").out.split("Commands:")[1]
    assert "..." not in commands
