"""`outflank play`, piped as a script would and on a terminal as a person would."""

import os
import re
import signal
import sys
from contextlib import suppress

import pytest

from outflank import Game
from outflank.arena.players.engine import EnginePlayer
from outflank.records import Record
from outflank.rules import Color, Position, TimeControl
from outflank.store import GameStore, Invitation, SavedGame
from tests.cli.support import needs_signals, outflank, read_until, running
from tests.support import GAME_WITH_PASSES, WIPE_OUT, run_outflank

TWO_PEOPLE = "--black", "human", "--white", "human"
BLACK_MUST_PASS = "OX" + "-" * 62 + " X"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("OUTFLANK_HOME", str(tmp_path / "home"))
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def typed(transcript):
    return re.sub("(..)", "\\1\n", transcript)


def play(*lines, arguments=TWO_PEOPLE):
    return outflank("play", *arguments, input="\n".join(lines))


def transcript_of(ran):
    return ran.lines[-2].removeprefix("Transcript: ")


def saved_games():
    with GameStore() as store:
        return store.latest(100)


def test_a_whole_game_announces_each_pass_and_ends_with_the_count():
    process = run_outflank("play", *TWO_PEOPLE, input=typed(GAME_WITH_PASSES))
    lines = process.stdout.splitlines()
    assert (process.returncode, process.stderr) == (0, "")
    assert lines[-2:] == [f"Transcript: {GAME_WITH_PASSES}", "White wins 16-48"]
    passers = [ply.color for ply in Game(GAME_WITH_PASSES).history if ply.move.is_pass]
    announced = [f"{color.title()} has no move and must pass." for color in passers]
    assert [line for line in lines if "pass" in line] == announced != []
    assert "\x1b" not in process.stdout


@pytest.mark.parametrize(
    ("arguments", "color"),
    [
        (TWO_PEOPLE, "black"),
        (("--black", "level:1"), "white"),
        (("--handicap-for", "white"), "white"),
    ],
)
def test_a_handicap_is_yours_unless_it_is_given_away(arguments, color):
    ran = play("quit", arguments=("--handicap", "3", *arguments))
    assert Game(transcript_of(ran)).start == Position.handicap(3, color)


@pytest.mark.parametrize(
    "arguments",
    ["--handicap 0", "--handicap 1 f5", "--handicap 1 --resume", "--handicap-for white"],
)
def test_a_handicap_that_makes_no_sense_is_refused(arguments):
    ran = play(arguments=arguments.split())
    assert (ran.status, ran.out, "handicap" in ran.err) == (2, "", True)


def test_the_count_leaves_out_empty_squares():
    assert play(typed(WIPE_OUT)).lines[-1] == "Black wins 13-0"


def test_the_board_marks_legal_moves_the_last_move_and_its_flips():
    rows = [line[:30] for line in play("f5").lines[-11:-3]]
    assert rows[2:6] == [
        " 4  .  .  .  O  X  +  .  .  4 ",
        " 5  .  .  .  X (X)[X] .  .  5 ",
        " 6  .  .  .  +  .  +  .  .  6 ",
        " 7  .  .  .  .  .  .  .  .  7 ",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("z9", "'z9' is not a move"),
        ("[bold]\x1b[2J", r"'[bold]\x1b[2J' is not a move"),
        ("d4", "it is occupied. Legal moves: d3 c4 f5 e6"),
        ("a1", "it brackets no white disc"),
        ("pass", "cannot pass while there is a move"),
        ("undo", "Black has no move to take back"),
        ("save", "no move to save"),
        ("moves", "Legal moves: d3 c4 f5 e6"),
        ("help", "resign     Give up."),
    ],
)
def test_after_anything_but_a_move_it_says_why_and_reads_on(line, reason):
    ran = play(line, "f5")
    assert reason in ran.out
    assert (ran.status, transcript_of(ran), ran.err) == (0, "f5", "")


def test_moves_as_people_type_them():
    ran = play("\N{BYTE ORDER MARK}F5\r", "", "  d 6 ", "\N{FULLWIDTH LATIN SMALL LETTER C}3")
    assert transcript_of(ran) == "f5d6c3"
    assert "not a move" not in ran.out


def test_undo_takes_back_the_reply_too():
    ran = play("f5", "undo", "d3", arguments=["--white", "level:1"])
    assert re.search(r"Took back f5 \w\d\.", ran.out)
    assert re.fullmatch(r"d3\w\d", transcript_of(ran))


def test_undo_between_two_people_takes_back_one_disc():
    assert transcript_of(play("d3", "undo", "f5", "f6", "undo", "d6")) == "f5d6"


def test_a_hint_near_the_end_is_exact():
    ran = play("hint", arguments=[GAME_WITH_PASSES[:-2], *TWO_PEOPLE])
    margin = Game(GAME_WITH_PASSES).outcome().margin(Game(GAME_WITH_PASSES[:-2]).turn)
    assert f"Hint: a1 ({margin:+}): your final margin, exact." in ran.lines


def test_resigning():
    assert play("f5", "resign", "d6").lines[-1] == "Black wins by resignation at 4-1"
    assert saved_games()[0].game.is_over


@pytest.mark.parametrize(
    ("arguments", "players"),
    [
        ([], ("human", "level:3")),
        (["--white", "Human"], ("level:3", "human")),
        (["--black", "LEVEL: 1"], ("level:1", "human")),
    ],
)
def test_the_side_left_out(arguments, players):
    play("resign", arguments=arguments)
    (saved,) = saved_games()
    assert (saved.black, saved.white) == players


def test_programs_play_each_other_and_a_seed_repeats_the_game():
    def game(seed):
        return play(arguments=["--black", "level:1", "--white", "agent:random", "--seed", seed])

    first = game(1)
    assert first.lines[-1] == str(Game(transcript_of(first)).outcome())
    assert first == game(1) != game(2)


def test_players_are_closed_even_if_the_other_cannot_start(monkeypatch):
    closed = []
    monkeypatch.setattr(EnginePlayer, "close", lambda self: closed.append(self.level.number))
    play(arguments=["--white", "level:1"])
    ran = play(arguments=["--black", "level:2", "--white", "level:11"])
    assert (closed, ran.status, ran.out) == ([1, 2], 2, "")
    assert "no level 11" in ran.err


def test_a_given_position_may_open_with_a_pass():
    ran = play("c1", arguments=[BLACK_MUST_PASS, *TWO_PEOPLE])
    assert "Black has no move and must pass." in ran.lines
    assert ran.lines[-2:] == [f"Transcript: {BLACK_MUST_PASS};c1", "White wins 0-3"]


def test_saving_to_a_file_and_going_on_from_it(tmp_path):
    play("f5", "save My Game.txt", "d6", 'SAVE "My Game.txt"')
    ran = play("c3", "save My Game.txt", arguments=["My Game.txt", *TWO_PEOPLE])
    assert (tmp_path / "My Game.txt").read_text() == f"{transcript_of(ran)}\n" == "f5d6c3\n"


def test_saving_never_destroys_another_file(tmp_path):
    (tmp_path / "other.txt").write_text("d3\n")
    ran = play("f5", "save other.txt", "save missing/game.txt", "save .", "save a\0b", "d6")
    assert (ran.out.count("Not saved"), transcript_of(ran)) == (4, "f5d6")
    assert (tmp_path / "other.txt").read_text() == "d3\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["f5f5"], "it is occupied"),
        (["f5\nd3"], "several games"),
        (["lost.txt"], "no such file"),
        (["--resume"], "no unfinished game"),
        (["--resume", "f5"], "not both"),
        (["--black", "nobody"], "is not a player"),
    ],
)
def test_bad_arguments(arguments, message):
    ran = play(arguments=arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_resuming_finds_the_latest_game_that_can_be_played_here():
    assert play("f5", "d6").lines[-1] == "Adjourned at 3-3. To go on: outflank play --resume"
    with GameStore() as store:
        for _ in range(60):
            store.save(SavedGame(Record(Game(WIPE_OUT))))
        store.save(SavedGame(Record(Game("d3", time_control=TimeControl(60)))))
        store.save(SavedGame(Record(Game("d3")), invitation=Invitation(Color.WHITE)))
    assert transcript_of(play("c3", arguments=["--resume"])) == "f5d6c3"
    assert [saved.game.transcript() for saved in saved_games()].count("f5d6") == 0


def test_resuming_with_another_player_and_a_name_that_stays_text():
    with GameStore() as store:
        store.save(SavedGame(Record(Game("f5"), "[red]Ann\x1b[2J", "Bo")))
    ran = play(arguments=["--resume", "--white", "level:1"])
    assert "[red]Ann [2J" in ran.out
    (saved,) = saved_games()
    assert (saved.white, saved.record.white) == ("level:1", "Outflank level 1")


@pytest.mark.parametrize("obstacle", ["home", "home/games.sqlite"])
def test_without_a_store_the_game_goes_on(tmp_path, obstacle):
    path = tmp_path / obstacle
    path.parent.mkdir(exist_ok=True)
    path.write_text("not a database " * 20)
    ran = play("f5", "d6")
    assert (ran.status, ran.lines[-1], ran.err.count("\n")) == (0, "Adjourned at 3-3.", 1)
    assert "not being saved" in ran.err
    assert path.read_text() == "not a database " * 20


@pytest.mark.skipif(sys.platform == "win32", reason="there, Rich asks the console and not TERM")
@pytest.mark.parametrize(("no_color", "disc"), [("", "●"), ("1", "[X]")])
def test_colour_on_a_terminal_unless_it_is_turned_off(monkeypatch, no_color, disc):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": no_color}.items():
        monkeypatch.setenv(name, value)
    out = play("f5").out
    assert disc in out
    assert ("48;5;" in out) == (not no_color)


@needs_signals
def test_each_move_is_saved_before_it_is_shown_and_ctrl_c_adjourns():
    def move(square):
        print(square, file=process.stdin, flush=True)
        read_until(process.stdout, f"plays {square}")

    with running("play", *TWO_PEOPLE) as process:
        move("f5")
        (saved,) = saved_games()
        with GameStore() as page:
            page.save(saved.with_game(Game("f5f6")))
        move("d6")
        process.send_signal(signal.SIGINT)
        # Python sees a signal that comes just before a read only when that read ends.
        with suppress(BrokenPipeError):
            os.write(process.stdin.fileno(), b"\n")
        assert process.wait(60) == 0
        assert process.stdout.read().splitlines()[-2] == "Transcript: f5d6"
        assert "goes on here as a copy" in process.stderr.read()
    assert {saved.game.transcript() for saved in saved_games()} == {"f5d6", "f5f6"}


def test_a_game_against_an_agent_resumes_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("choose = lambda position: position.legal_moves[0]")
    play("f5", arguments=("--white", "mine.py"))
    monkeypatch.chdir(tmp_path / "home")
    assert transcript_of(play("f3", arguments=("--resume",))).startswith("f5f4f3")


def test_in_a_narrow_terminal_the_counts_go_below_the_board(monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    assert " X  Black  4" in play("f5").lines


def test_a_misspelt_human_is_told_the_word():
    assert "give human, level:N" in outflank("play", "--white", "humn").err
