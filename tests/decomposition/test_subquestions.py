"""The wording of subquestions: without a parser, and by the paper's Algorithm 1."""

import random
import re

import pytest

from spacy_drop.decomposition.algorithm1 import ParsedWord, algorithm_1
from spacy_drop.decomposition.subquestions import rewrite
from spacy_drop.decomposition.templates import built_in
from spacy_drop.decomposition.trees import Decomposer
from spacy_drop.mentions import Extent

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


SUM, NESTED = "sum(numbers)", "difference(number, sum(numbers))"
LARGER, EARLIER = "larger(number, number)", "earlier(date, date)"
DECOMPOSITIONS = [
    (
        SUM,
        "How many cats, dogs, and hens came in altogether?",
        "How many {} came in?",
        "cats|dogs|hens",
    ),
    (
        SUM,
        "How many were sold in May and in June in total?",
        "How many were sold in {}?",
        "May|June",
    ),
    (SUM, "How many goals did Ann Lee and Bo kick?", "How many goals did {} kick?", "Ann Lee|Bo"),
    (
        SUM,
        "What did the hare and the clock fetch together?",
        "What did the {} fetch?",
        "hare|clock",
    ),
    (SUM, "How many went on foot or by bus?", "How many went {}?", "on foot|by bus"),
    (SUM, "How many were 18 to 24 or 65 or older?", "How many were {}?", "18 to 24|65 or older"),
    (
        SUM,
        "How many rushing and passing yards were there?",
        "How many {} yards were there?",
        "rushing|passing",
    ),
    (SUM, "What is the total number of hens and geese?", "What is the number of {}?", "hens|geese"),
    (LARGER, "Which is slower, [rail] or [sea]?", "How fast is {}?", "rail|sea"),
    (
        LARGER,
        "Were there more [small hens] or [larger geese]?",
        "How many {} were there?",
        "small hens|larger geese",
    ),
    (
        LARGER,
        "Did it ship fewer pallets in [June] or [July]?",
        "How many pallets did it ship in {}?",
        "June|July",
    ),
    (
        LARGER,
        "Who lost more planes, [Ostria] or [Veld]?",
        "{} lost how many planes?",
        "Ostria|Veld",
    ),
    (
        LARGER,
        "Which group is larger: [Irish] or [Dutch]?",
        "How large is the {} group?",
        "Irish|Dutch",
    ),
    (
        LARGER,
        "Where were there more faults, in [Ely] or [Rye]?",
        "How many faults were there in {}?",
        "Ely|Rye",
    ),
    (EARLIER, "Which happened first, [the flood] or [the fire]?", "When was the {}?", "flood|fire"),
    (
        EARLIER,
        "Which was built first, the [dam] or the [mill]?",
        "When was the {} built?",
        "dam|mill",
    ),
    (
        EARLIER,
        "Which did Ely get first, [walls] or [a market]?",
        "When did Ely get {}?",
        "walls|a market",
    ),
    (
        "days_between(date, date)",
        "What is the gap from [the flood] to [the fire]?",
        "When was the {}?",
        "flood|fire",
    ),
    (
        NESTED,
        "How many more were [Irish] than [Dutch and Czech] combined?",
        "How many were {}?",
        "Irish|Dutch|Czech",
    ),
    (
        NESTED,
        "How many more were [Irish] than [Dutch] and Czech combined?",
        "How many were {}?",
        "Irish|Dutch|Czech",
    ),
    (
        "difference(sum(numbers), sum(numbers))",
        "How much more rain fell in [April and May] than in [June and July]?",
        "How much rain fell in {}?",
        "April|May|June|July",
    ),
]


def decomposed(chances, marked, max_depth=2):
    question, *pair = unmarked(marked) if "[" in marked else (marked,)
    found = Decomposer(built_in(), (), max_depth)(question, chances, tuple(pair) or None)
    return [leaf.question for leaf in found.tree.leaves] if found else []


@pytest.mark.parametrize(("program", "marked", "frame", "terms"), DECOMPOSITIONS)
def test_each_template_asks_for_each_operand(program, marked, frame, terms):
    assert decomposed({program: 1.0}, marked) == [frame.format(t) for t in terms.split("|")]


@pytest.mark.parametrize(
    ("chances", "marked"),
    [
        ({SUM: 1.0}, "How many pallets did it ship in total?"),
        ({SUM: 1.0}, "How many were between 18 and 24?"),
        ({SUM: 0.1, "count(things)": 0.9}, "How many cats and dogs came in?"),
        ({"complement(number)": 1.0}, "How many more were [Irish] than [Dutch]?"),
        ({"difference(number, max(numbers))": 1.0}, "How much longer was [it] than [the best]?"),
        ({LARGER: 1.0}, "Which is longer?"),
    ],
)
def test_what_is_not_decomposed(chances, marked):
    assert decomposed(chances, marked) == []


def test_the_depth_is_bounded():
    marked = "How many more [hens] than [ducks and geese] are there?"
    assert [len(decomposed({NESTED: 1.0}, marked, depth)) for depth in range(4)] == [0, 0, 3, 3]


def test_any_words_and_extents_can_be_decomposed():
    rng = random.Random(0)
    words = " ".join(case[1] for case in DECOMPOSITIONS).replace("[", "").replace("]", "").split()
    words += ["and", "or", ",", "\\1", "("] * 10
    for _ in range(2000):
        question = " ".join(rng.choices(words, k=rng.randint(0, 10)))
        a, b, c, d = sorted(rng.randint(0, len(question)) for _ in range(4))
        marked = f"{question[:a]}[{question[a:b]}]{question[b:c]}[{question[c:d]}]{question[d:]}"
        subquestions = decomposed({rng.choice(DECOMPOSITIONS)[0]: 1.0}, marked)
        assert all(subquestion.endswith("?") for subquestion in subquestions)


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


@pytest.mark.slow
def test_algorithm_1_with_a_real_parse():
    nlp = pytest.importorskip("en_core_web_sm").load()
    doc = nlp("How many more cottages are there than flats with gardens?")
    tokens = [ParsedWord(t.text, bool(t.whitespace_), t.tag_, t.head.i) for t in doc]
    assert algorithm_1(tokens, (3, 3, 7, 9)) == (
        "How many cottages are there?",
        "How many flats with gardens are there?",
    )


@pytest.mark.parametrize(
    ("program", "marked"),
    [
        ("larger(number, number)", "Was June [higher] or [lower] than May?"),
        ("smaller(number, number)", "Did sales [go down] or [up]?"),
        ("earlier(date, date)", "Was the mill built [before] or [after] the flood?"),
    ],
)
def test_directions_are_not_asked_about_as_things(program, marked):
    assert decomposed({program: 1.0}, marked) == []
