"""The two ways to write subquestions: without a parser, and by the paper's Algorithm 1."""

import random
import re

import pytest

from spacy_drop.mentions import Extent
from spacy_drop.programs.algorithm1 import ParsedWord, algorithm_1
from spacy_drop.programs.subquestions import rewrite

REWRITES = [
    (
        "How many more pallets did it ship in [June] than in [July]?",
        "How many pallets did it ship in June?",
        "How many pallets did it ship in July?",
    ),
    (
        "How many fewer laps did [Okafor] complete than [Lindqvist] did?",
        "How many laps did Okafor complete?",
        "How many laps did Lindqvist complete?",
    ),
    (
        "How many more [apples] than [pears] did the orchard sell?",
        "How many apples did the orchard sell?",
        "How many pears did the orchard sell?",
    ),
    (
        "How many more games were won at [home] compared to on [the road]?",
        "How many games were won at home?",
        "How many games were won on the road?",
    ),
    (
        "How many more loaves went to [Leeds] than to [York]?",
        "How many loaves went to Leeds?",
        "How many loaves went to York?",
    ),
    (
        "How many yards longer was [Ann's longest kick] over [her first one]?",
        "How many yards was Ann's longest kick?",
        "How many yards was Ann's first kick?",
    ),
    (
        "How much taller is [the tower] than [the spire]?",
        "How tall is the tower?",
        "How tall is the spire?",
    ),
    (
        "What was the difference between [the rent] and [the deposit]?",
        "What was the rent?",
        "What was the deposit?",
    ),
    (
        "How many years after [the mill was built] did [the canal open]?",
        "When was the mill built?",
        "When did the canal open?",
    ),
    (
        "How many days passed between [the flood] and [the fire]?",
        "When was the flood?",
        "When was the fire?",
    ),
    (
        "How many more years did [the drought] last than [the war]?",
        "How many years did the drought last?",
        "How many years did the war last?",
    ),
]


def unmarked(marked):
    before, one, middle, other, after = re.split(r"[\[\]]", marked)
    first = Extent(len(before), len(before + one))
    second = Extent(first.end + len(middle), first.end + len(middle + other))
    return before + one + middle + other + after, first, second


@pytest.mark.parametrize(("marked", "one", "other"), REWRITES)
def test_rewrite(marked, one, other):
    assert rewrite(*unmarked(marked)) == (one, other)


def test_rewrite_gives_two_questions_for_any_ordered_extents():
    rng = random.Random(0)
    questions = ["", "\\1 \\g's ( his", *(unmarked(case[0])[0] for case in REWRITES)]
    for question in questions:
        for _ in range(300):
            a, b, c, d = sorted(rng.randint(0, len(question)) for _ in range(4))
            one, other = rewrite(question, Extent(a, b), Extent(c, d))
            assert one.endswith("?") and other.endswith("?")


def parsed(text, tags, heads):
    words = text.split()
    spaces = [following != "?" for following in [*words[1:], "?"]]
    return [ParsedWord(*word) for word in zip(words, spaces, tags.split(), heads, strict=True)]


def test_algorithm_1_drops_the_comparative_and_the_connective():
    tokens = parsed(
        "How many more hens are there than geese ?",
        "WRB JJ JJR NNS VBP EX IN NNS .",
        [1, 3, 3, 4, 4, 4, 4, 6, 4],
    )
    assert algorithm_1(tokens, (3, 3, 7, 7)) == (
        "How many hens are there?",
        "How many geese are there?",
    )


def test_algorithm_1_loses_a_final_verb_as_the_paper_reports():
    tokens = parsed(
        "How many more laps did Ann run than Bo ?",
        "WRB JJ JJR NNS VBD NNP VB IN NNP .",
        [1, 3, 3, 6, 6, 6, 6, 6, 7, 6],
    )
    assert algorithm_1(tokens, (5, 5, 8, 8)) == ("How many laps did Ann?", "How many laps did Bo?")


def test_algorithm_1_refuses_pointers_out_of_order():
    with pytest.raises(ValueError, match="p1 <= p2"):
        algorithm_1(parsed("hens geese", "NNS NNS", [0, 0]), (1, 0, 1, 1))


def test_algorithm_1_with_a_real_parse():
    nlp = pytest.importorskip("en_core_web_sm").load()
    doc = nlp("How many more cottages are there than flats with gardens?")
    tokens = [ParsedWord(t.text, bool(t.whitespace_), t.tag_, t.head.i) for t in doc]
    assert algorithm_1(tokens, (3, 3, 7, 9)) == (
        "How many cottages are there?",
        "How many flats with gardens are there?",
    )
