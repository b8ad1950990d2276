import doctest
from pathlib import Path


def test_the_manuals_examples_run():
    path = Path(__file__).parents[2] / "docs" / "training.md"
    failed, attempted = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
