import pytest

from spacy_drop.text.question import split

PASSAGE = "The depot shipped 412 pallets. It kept 9."
QUESTION = "How many did it ship?"


def halves(text):
    found = split(text)
    return found and (found.passage.of(text), found.question.of(text))


@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    "layout",
    [
        "{p} {q}",
        "{q} {p}",
        "\ufeff{p}\r\n\r\n{q}\r\n",
        "{p}&nbsp;{q}",
        "Passage: {p}\nQuestion: {q}",
        "Passage: {p} Question: {q}\nAnswer:",
        "Question: {q}\nPassage: {p}",
        "Q: {q} Context: {p}",
        "Question: {q}\n{p}",
        "{p}\nQ: {q}",
        "Context: {p} {q}",
        "{q}\nPassage: {p}",
    ],
)
def test_layouts(layout, case):
    assert halves(case(layout.format(p=PASSAGE, q=QUESTION))) == (case(PASSAGE), case(QUESTION))


@pytest.mark.parametrize(
    ("passage", "gap", "question"),
    [
        (PASSAGE, "\n", "how many did it ship"),
        (PASSAGE, "\n", "Who shipped the most"),
        (PASSAGE, "", QUESTION),
        ("June: 412\nJuly: 367", "\n", "how many in all"),
        ("The depot shipped 412 pallets", " ", QUESTION),
        ("Why did it fail? It shipped 9. Who knew? Nobody.", " ", QUESTION),
        ("He said “ship them all.”", " ", QUESTION),
        ("He asked, “Why?”", " ", QUESTION),
        ("It shipped 9 to the U.S.", " ", QUESTION),
        ("That raises the question: why? It shipped 9.", " ", QUESTION),
        (PASSAGE, " ", "How many did the U.S. Army send to St. Louis?"),
        (PASSAGE, " ", "Of those in the U.S. how many stayed?"),
        (PASSAGE, " ", "How many of the people\nwho came stayed?"),
        (PASSAGE, " ", 'Who sang "Why Me?"'),
        ("", "", QUESTION),
    ],
)
def test_closing_questions(passage, gap, question):
    assert halves(passage + gap + question) == (passage, question)


def test_an_opening_question_outranks_a_rhetorical_close():
    passage = f"{PASSAGE} Who knew?"
    assert halves(f"{QUESTION} {passage}") == (passage, QUESTION)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "???",
        PASSAGE,
        "It failed. Why? Nobody knows.",
        'It failed. He asked, "Why?"',
        "It failed.\nWhen the war ended, it shut.",
        "It failed. How many died is unknown.",
        f"Passage: {PASSAGE}\nQuestion:",
    ],
)
def test_prose_has_no_question(text):
    assert split(text) is None
