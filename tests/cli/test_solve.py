"""`outflank solve` and `outflank analyse`."""

import json
import signal

import pytest

from outflank import Game, Position
from tests import reference
from tests.cli.support import needs_signals, outflank, read_until, running
from tests.support import WIPE_OUT, random_game

MUST_PASS = "OX" + "-" * 62 + " X"


def true_values(position):
    return {
        str(move): -reference.solve(*map(reference.to_set, position.play(move).bitboards))
        for move in position.legal_moves
    }


@pytest.fixture(scope="module")
def tie():
    """A position with two best moves and a worse one, and those moves with their scores."""
    for seed in range(1000):
        position = random_game(seed, 5).position
        ranked = sorted(true_values(position).items(), key=lambda item: -item[1])
        if len(ranked) == 3 and ranked[0][1] == ranked[1][1] > ranked[2][1]:
            return position, ranked
    raise AssertionError("no such position")


def as_json(*arguments, input=""):
    ran = outflank(*arguments, "--json", input=input)
    assert (ran.status, ran.err) == (0, "")
    return [json.loads(line) for line in ran.lines]


def test_a_json_line_for_each_position():
    game = random_game(1, 6)
    text = f"{game.transcript()}\n{MUST_PASS}\n{WIPE_OUT}\n"
    ending, passing, over = as_json("solve", "-", "--threads", 2, "--hash", 1, input=text)
    values = true_values(game.position)
    assert ending["score"] == max(values.values()) == values[ending["move"]]
    assert Game(ending["pv"], start=game.position).outcome().margin(game.turn) == ending["score"]
    assert ending["nodes"] > 0 < ending["seconds"]
    assert (passing["score"], passing["move"], passing["pv"]) == (-64, "pass", ["pass", "c1"])
    assert (over["score"], over["move"], over["pv"], over["correct"]) == (-64, None, [], None)


def test_any_best_answer_is_right_even_in_a_partial_list(tie):
    position, (first, second, worse) = tie
    lists = [first, second, worse], [worse, second, first], [first], [second], [second, worse]
    text = "\n".join(problem(position, answers) for answers in lists)
    assert [line["correct"] for line in as_json("solve", text)] == [True] * len(lists)


def problem(position, answers):
    return f"{position.board_string()};" + "".join(f" {m}:{score:+};" for m, score in answers)


def test_every_kind_of_wrong_answer_is_named_and_exits_1(tie):
    position, ((first, best), (second, _), (worse, less)) = tie
    lists = [
        [(first, best - 2), (second, best - 2)],
        [(first, best), (second, best), (worse, best + 2)],
        [(worse, best), (first, less), (second, less)],
        [(worse, best)],
        [(worse, less)],
        [(first, best)],
    ]
    ran = outflank("solve", "\n".join(problem(position, answers) for answers in lists))
    assert ran.status == 1
    assert [row.split()[7] for row in ran.lines[1:-1]] == ["WRONG"] * 5 + ["ok"]
    assert ran.lines[-1].endswith("1 of 6 match their answers")
    assert f"game 4, line 4: {worse} scores {less:+}, but its answer is {best:+}" in ran.err


def test_analyse_values_every_move(tie):
    position, ranked = tie
    (found,) = as_json("analyse", position.board_string(), "--depth", 5)
    assert {move["move"]: move["score"] for move in found["moves"]} == dict(ranked)
    assert (found["exact"], found["score"]) == (True, ranked[0][1])


def test_analyse_for_people():
    ran = outflank("analyse", f"f5d6\n{WIPE_OUT}", "--depth", 3)
    rows = ran.lines[ran.lines.index("Move   Score  Line") + 1 :][:6]
    assert sorted(row[:2] for row in rows[:5]) == ["c3", "c4", "c5", "c6", "c7"]
    assert rows[5].startswith("Scores are ")
    assert ran.lines[-1] == "Black wins 13-0"


@pytest.mark.parametrize("command", ["solve", "analyse"])
def test_a_bad_position_is_named_and_the_rest_are_searched(command):
    ran = outflank(command, f"f5f5\n{MUST_PASS}", "--json")
    assert (ran.status, len(ran.lines)) == (2, 1)
    assert ran.err.startswith("outflank: game 1, line 1: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", WIPE_OUT, "--threads", 0], "threads must be from 1"),
        (["solve", WIPE_OUT, "--hash", 10**30], "the hash must be from 1"),
        (["solve", "problems.obf"], "no such file"),
        (["analyse", "f5", "--depth", 0], "the depth must be"),
        (["analyse", "f5", "--time", "nan"], "the time must be"),
    ],
)
def test_bad_arguments(arguments, message):
    ran = outflank(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


@needs_signals
def test_a_long_search_reports_progress_and_ctrl_c_keeps_what_it_found():
    start = random_game(0, 50).position.board_string()
    with running("analyse", start, "--depth", 60, "--json") as process:
        read_until(process.stderr, "estimated at depth")
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in err
    assert len(json.loads(out)["moves"]) == len(Position(start).legal_moves)
