"""What comes free on other systems, and takes work on Windows."""

from tests.support import run_outflank


def test_pipes_carry_any_letter(tmp_path):
    path = tmp_path / "Zoë 棋.txt"
    people = "--black", "human", "--white", "human"
    done = run_outflank("play", *people, input=f"\ufefff5\nsave {path}\n")
    assert f"Saved to {path}" in done.stdout
    assert path.read_text() == "f5\n"
    assert "棋.ggf: no such file" in run_outflank("solve", "棋.ggf").stderr
