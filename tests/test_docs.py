"""The examples in the README and the manual run, and print what they say."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```pycon\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def run_examples(text, name):
    """A page's blocks run as one session. Its other lines are blanked, to keep their numbers."""
    source = ""
    for block in BLOCK.finditer(text):
        source += "\n" * (text.count("\n", 0, block.start(1)) - source.count("\n")) + block[1]
    test = doctest.DocTestParser().get_doctest(source, {"__name__": "__main__"}, name, name, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.DocTestRunner(verbose=False, optionflags=flags).run(test)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    failed, attempted = run_examples(text, page.name)
    assert failed == 0
    assert attempted == len(re.findall(r"^ *>>> ", text, re.MULTILINE)), "not in a pycon block"


def test_a_wrong_example_fails_with_its_line(capsys):
    page = "Text\n```pycon\n>>> x = 1\n```\nText\n```pycon\n>>> x + 1\n3\n```\n"
    assert tuple(run_examples(page, "page.md")) == (1, 2)
    assert 'File "page.md", line 7' in capsys.readouterr().out
