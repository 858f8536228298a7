"""The examples of the README and the manual, as they stand and as they stood in release 0.1."""

import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RELEASED = sorted(ROOT.glob("tests/fixtures/examples-0.1/*.txt"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES + RELEASED if ">>> import" in page.read_text(encoding="utf8")],
    ids=lambda page: page.name,
)
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted and not results.failed
