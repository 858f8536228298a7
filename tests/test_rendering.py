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
from spacy_drop.document.writing import STYLES, write_table
from spacy_drop.records import Alternative, Evidence, Reasoning, Step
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
    fields = {"parts": (MARKUP,), "unit": MARKUP, "program": MARKUP, "formula": MARKUP}
    fields["alternatives"] = (Alternative(MARKUP, 0.2),)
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
    assert "The depot shipped 412[1] pallets in June\nand 367[2] in July." in shown
    assert "45 pallets 93% confidence" in shown
    assert 'difference(number(find("June")), number(find("July")))' in shown
    assert "[2] number 367 from “367”[3] difference 45" in shown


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


ROWS = [["Item", "2025", "2024"], ["Revenue", "$1,500", "$1,200"], ["Wages", "610", "540"]]
FORMULA = "(Revenue 2025 − Revenue 2024) ÷ Revenue 2024 = 25%"


def growth(passage, **fields):
    steps = (
        ("number", "1200000", "$1,200"),
        ("number", "1500000", "$1,500"),
        ("percent_change", "25", "$1,200", "$1,500"),
    )
    fields = {"parts": ("25",), "unit": "%", "confidence": 0.997, "formula": FORMULA} | fields
    return filled(passage, *steps, **fields)


def results(style="markdown", rows=ROWS):
    return f"Results (in thousands)\n\n{write_table(rows, style).text}"


def rows_of(html):
    rows = re.findall(r"<tr.*?</tr>", html)
    return [list(map(words_of, re.findall(r"<t[hd].*?</t[hd]>", row))) for row in rows]


def context_of(html):
    return re.findall(r'<mark class="drop-context">(.*?)</mark>', html)


@pytest.mark.parametrize("style", STYLES)
def test_a_table_is_drawn_with_its_chosen_cells_headers_and_scale(style):
    html = render(growth(results(style)))
    assert rows_of(html) == [ROWS[0], ["Revenue", "$1,500[2]", "$1,200[1]"], ROWS[2]]
    assert context_of(html) == ["in thousands", "2025", "2024", "Revenue"]


@pytest.mark.parametrize(
    ("before", "corner", "after", "words"),
    [
        ("", "$m", "", "$m"),
        ("", "Item", "Note: figures are in millions.", "in millions"),
        ("All amounts are in $000.\n\n# Trading\n\nIt went well.", "Item", "", "$000"),
    ],
)
def test_the_scale_is_marked_wherever_it_is_stated(before, corner, after, words):
    table = write_table([[corner, *ROWS[0][1:]], *ROWS[1:]], "markdown").text
    assert words in context_of(render(growth(f"{before}\n\n{table}\n\n{after}")))


def test_a_merged_header_spans_its_columns_and_an_empty_cell_keeps_its_place():
    html = render(growth(results(rows=[["", "Year", ""], *ROWS, ["Tax", "", "12"]])))
    assert re.search(r'colspan="2"><mark[^>]*>Year', html)
    assert rows_of(html)[-1] == ["Tax", "", "12"]


def test_headings_and_lists_are_drawn_as_such():
    html = render(depot("# Depot\n\n- June: 412. It was busy.\n  - July: 367\n\nThat is all."))
    assert re.search(r"<h4[^>]*>Depot</h4>", html)
    items = re.findall(r'--depth: (\d)">(.*?)</li>', html)
    assert [(depth, words_of(words)) for depth, words in items] == [
        ("0", "June: 412[1]. It was busy."),
        ("1", "July: 367[2]"),
    ]


def test_the_computation_comes_first_and_no_answer_is_certain():
    shown = words_of(render(growth(results())))
    assert shown.lstrip().startswith(f"{QUESTION}Computation{FORMULA}Answer25% 99% confidence")


def test_what_is_singled_out_from_a_set_has_its_own_number():
    steps = ("numbers", "412, 367", "412", "367"), ("max", "412", "412")
    assert "412[1][2] pallets in June\nand 367[1] in" in words_of(render(filled(PASSAGE, *steps)))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"parts": ("412000",), "unit": "$"}, "$412,000"),
        ({"parts": ("about 25 days",), "unit": "day"}, "about 25 days"),
        ({"parts": ("77101",)}, "77101"),
        ({"parts": ("1.5",), "unit": "$", "formula": "Sales = $1.5 million"}, "$1.5 million"),
    ],
)
def test_the_answer_is_written_for_a_reader(fields, expected):
    doc = filled("Order 77101", ("span", "", "77101"), confidence=0.9, **fields)
    assert f"Answer{expected} 90%" in words_of(render(doc))


def test_a_long_report_is_folded_to_the_rows_that_matter():
    others = [[f"Line {number}", "7", "8"] for number in range(600)]
    notes = "".join(f"## Note {n}\n\nNothing happened that day.\n\n" for n in range(100))
    rows = [ROWS[0], *others[:300], ROWS[1], *others[300:]]
    html = render(growth(notes + results(rows=rows)))
    assert len(rows_of(html)) == 602 + 2
    shown = re.sub(r'<tbody class="drop-folded">.*?</tbody>|<details>.*?</details>', "", html)
    assert [row[0] for row in rows_of(shown)] == [
        "Item",
        "Line 0",
        "Line 299",
        "Revenue",
        "Line 300",
    ]
    assert "in thousands" in shown
    assert "Note 50" in html
    assert "Note 50" not in shown


def test_evidence_names_its_chunk():
    doc = plain(PASSAGE)
    evidence = Evidence(18, 21, "412", source=0), Evidence(42, 45, "367", source="<p. 31>")
    reasoning = Reasoning(("779",), steps=(Step("numbers", "412, 367", evidence),))
    extensions.write(doc, question=QUESTION, reasoning=reasoning.to_dict())
    assert "Found inchunk 0 <p. 31>" in words_of(render(doc))


def test_an_unsure_answer_says_so_and_gives_the_others():
    others = (Alternative("20", 0.3),)
    unsure, sure = (growth(results(), confidence=c, alternatives=others) for c in (0.4, 0.9))
    assert "Unsure25% 40% confidenceOr20 (30% chance)" in words_of(render(unsure))
    assert "Unsure" not in words_of(render(sure))


def test_a_decline_gives_its_best_guesses():
    doc = filled(PASSAGE, declined="No figure for May.", alternatives=(Alternative("45", 0.2),))
    assert "DeclinedNo figure for May.Best guesses45 (20% chance)" in words_of(render(doc))


def test_text_in_a_table_stays_text():
    html = render(growth(results("html", [*ROWS, [MARKUP, "1", "2"]])))
    assert "<img" not in html
    assert "<script" not in html
    assert rows_of(html)[-1][0].startswith('<img src=x onerror="alert(1)">')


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
const marks = all(".drop-typed mark");
const rows = () => all("tr").filter((row) => row.offsetHeight).length;
const folded = rows();
all("table summary")[0].click();
document.getElementById("probe").textContent = JSON.stringify({
  rows: [folded, rows()],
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
    rows = [*ROWS, *([f"Line {number}", "7", "8"] for number in range(300))]
    fragment += render(growth(results(rows=rows)))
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
        "cards": 4,
        "rows": [4, 304],
        "injected": 0,
        "question": MARKUP,
        "lineKept": True,
        "styled": "solid",
        "host": "none",
        "overflows": False,
    }
