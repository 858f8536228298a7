"""The HTML view, on Docs filled in by hand."""

import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_drop import extensions
from spacy_drop.records import Evidence, Reasoning, Step
from spacy_drop.rendering import render

VOCAB = Vocab()
PASSAGE = "The depot shipped 412 pallets in June\nand 367 in July."
QUESTION = "How many more in June than in July?"
MARKUP = '<img src=x onerror="alert(1)"></div><script>alert(2)</script> &amp;'
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def plain(text):
    return Doc(VOCAB, words=[text], spaces=[False]) if text else Doc(VOCAB)


def filled(passage, *steps, question=QUESTION, inline=False, **fields):
    """Each step is an operation, a result and the words of its evidence."""
    text = f"{passage} {question}" if inline else passage

    def at(words):
        return Evidence(text.index(words), text.index(words) + len(words), words)

    done = tuple(Step(name, result, tuple(map(at, words))) for name, result, *words in steps)
    start = len(passage) + 1 if inline else None
    doc = plain(text)
    extensions.write(
        doc,
        source={"question": question, "start": start, "passage": [0, len(passage)]},
        reasoning=Reasoning(steps=done, **fields).to_dict(),
    )
    return doc


def depot(passage=PASSAGE):
    steps = ("number", "412", "412"), ("number", "367", "367"), ("difference", "45", "412", "367")
    program = 'difference(number(find("June")), number(find("July")))'
    return filled(passage, *steps, parts=("45",), unit="pallets", confidence=0.93, program=program)


def marked_up():
    fields = {"parts": (MARKUP,), "unit": MARKUP, "program": MARKUP}
    doc = filled(f"{MARKUP} and {MARKUP}", (MARKUP, MARKUP, MARKUP), question=MARKUP, **fields)
    answer = {"question": MARKUP, "answer": {"text": MARKUP}}
    extensions.write(doc, subquestions=[MARKUP], subanswers=[answer])
    return doc


def words_of(html):
    """The text that a reader sees, with step numbers in brackets."""
    html = re.sub(r"<style>.*?</style>", "", html, flags=re.DOTALL)
    html = re.sub(r'<span class="drop-badge[^>]*>(\d+)</span>', r"[\1]", html)
    return unescape(re.sub(r"<[^>]*>", "", html))


def test_shows_the_answer_and_how_it_was_reached():
    shown = words_of(render(depot()))
    assert QUESTION in shown
    assert "The depot shipped 412[1][3] pallets in June\nand 367[2][3] in July." in shown
    assert "45 pallets 93% confidence" in shown
    assert 'difference(number(find("June")), number(find("July")))' in shown
    assert "[3] difference 45 from “412”, “367”" in shown


def test_shows_subquestions_with_their_answers():
    doc = depot()
    answers = [
        {"question": "In June?", "answer": {"start": 18, "end": 21, "text": "412"}},
        {"question": "In May?", "answer": None},
    ]
    extensions.write(doc, subquestions=["In June?", "In May?"], subanswers=answers)
    assert "In June? → 412In May? → no answer" in words_of(render(doc))


def test_overlapping_evidence_keeps_the_text_whole():
    steps = ("span", "", "one two three"), ("span", "", "two"), ("span", "", "three four")
    html = render(filled("one two three four five", *steps))
    assert "one two[2] three[1] four[3] five" in words_of(html)
    assert re.findall(r'<mark class="[^"]*overlap">(\w+)', html) == ["two", "three"]


def test_evidence_in_the_question_is_marked_there():
    doc = filled(PASSAGE, ("number", "400", "400"), question="How many over 400?", inline=True)
    shown = words_of(render(doc))
    assert "How many over 400[1]?" in shown
    assert shown.count("How many") == 1


def test_a_long_passage_folds_only_what_is_far_from_evidence():
    filler = "Nothing happened that day. " * 200
    passage = f"{filler}It shipped 412 then. {filler}It shipped 367 later. {filler}"
    html = render(depot(passage))
    folded = re.findall(r"<details>.*?</details>", html)
    assert len(folded) == 3
    assert not any("shipped" in fold for fold in folded)
    whole = words_of(re.sub(r"<summary>.*?</summary>", "", html))
    assert passage in re.sub(r"\[\d\]", "", whole)
    assert "<details>" not in render(depot())


def test_a_decline_gives_its_reason_and_no_answer():
    shown = words_of(render(filled("", declined="The passage is empty.")))
    assert "DeclinedThe passage is empty." in shown
    assert "confidence" not in shown


def test_a_doc_with_no_question_or_no_answer_says_so():
    doc = plain(PASSAGE)
    assert "no question" in render(doc)
    extensions.write(doc, source=None)
    assert "no question" in render(doc)
    extensions.write(doc, question=QUESTION)
    assert "not been answered" in render(doc)


def test_users_text_stays_text():
    html = render([marked_up(), filled("", declined=MARKUP)], captions=[MARKUP, MARKUP])
    assert "<img" not in html
    assert "<script" not in html
    assert MARKUP in words_of(html)


def test_a_fragment_shows_in_jupyter_and_its_styles_are_scoped():
    html = render(depot())
    assert isinstance(html, str)
    assert html._repr_html_() == html
    assert "<body" not in html
    css = re.sub(r"/\*.*?\*/|@media[^{]*\{", "", html.split("</style>")[0].removeprefix("<style>"))
    selectors = [one.strip() for rule in re.findall(r"([^{}]+)\{", css) for one in rule.split(",")]
    assert selectors
    assert all(selector.startswith(".spacy-drop") for selector in selectors)


def test_an_empty_list_gives_a_page():
    html = render([], captions=[], page=True)
    assert html.startswith("<!DOCTYPE html>")
    assert html.endswith("</html>\n")
    assert "Nothing to show" in html


def test_wrong_arguments_say_what_to_change():
    with pytest.raises(ValueError, match="one string a Doc"):
        render([depot()], captions=["a", "b"])
    with pytest.raises(TypeError, match="takes Docs, not str"):
        render(PASSAGE)


PROBE = """<pre id="probe"></pre><script>
const all = (selector) => [...document.querySelectorAll(selector)];
const marks = all("article:first-child mark");
document.getElementById("probe").textContent = JSON.stringify({
  cards: all(".spacy-drop > article").length,
  injected: all(".spacy-drop img, .spacy-drop script").length,
  question: all(".drop-question")[1].innerText,
  lineKept: marks[1].offsetTop > marks[0].offsetTop,
  styled: getComputedStyle(marks[0]).borderBottomStyle,
  host: getComputedStyle(document.getElementById("host")).borderBottomStyle,
  overflows: all("article").some((card) => card.scrollWidth > card.clientWidth),
});
</script>"""


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")
@pytest.mark.slow
def test_in_a_browser(tmp_path):
    fragment = render([depot(), marked_up(), filled("x" * 900, parts=("y" * 300,))])
    path = tmp_path / "notebook.html"
    host = '<!DOCTYPE html><meta charset="utf-8"><mark id="host">host</mark>'
    path.write_text(host + fragment + PROBE, encoding="utf8")
    command = [
        CHROMIUM,
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={tmp_path / 'profile'}",
        # Chromium will not start as root with its sandbox on.
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        "--dump-dom",
        path.as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, encoding="utf8", timeout=120, check=True)
    assert json.loads(unescape(re.search(r'<pre id="probe">(.*?)</pre>', dom.stdout)[1])) == {
        "cards": 3,
        "injected": 0,
        "question": MARKUP,
        "lineKept": True,
        "styled": "solid",
        "host": "none",
        "overflows": False,
    }
