"""The rules that label pointers, and the check of those rules."""

import json
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from spacy_drop.mentions import Extent
from spacy_drop.metrics.pointers import pointer_agreement
from spacy_drop.supervision.pointers import compared, options
from spacy_drop.supervision.pointers.checking import check_rule

COMPARISONS = [
    "How many more [lodgers] are there than [retired tenants living alone]?",
    "How many more [cottages] are there than [flats with a garden]?",
    "How many more pallets did it ship in [June] than in [July]?",
    "How many more [apples] than [pears] did the orchard sell in 2019?",
    "How many fewer laps did [Okafor] complete compared to [Lindqvist]?",
    "How many more crates did [the mill] sell than [the dairy] did?",
    "How many more percent of people were [Welsh] than [Cornish] in 2001?",
    "How many more visitors came in [2018] versus [2017]?",
    "How many more matches were [won] than [lost]?",
    "How many yards longer was [Ann's longest kick] over [her first one]?",
    "What was the difference between [the rent] and [the deposit]?",
    "By how much did sales rise from [2001] to [2005]?",
    "How many years after [the mill was built] did [the canal open]?",
    "How many years after [the mill was built] was [the canal opened]?",
    "How many days passed between [the flood] and [the repair of the dyke and sluice]?",
    "How many months was it from [the launch] until [the recall]?",
    "How many years did [the canal open] after [the flood]?",
]
CHOICES = [
    "Which happened first, [the flood] or [the fire at the mill]?",
    "Were there more [bakers] or [brewers] in 2010?",
    "Did Okafor score more in [March] or in [April]?",
    "Which group is larger: [65 or older] or [under 18]?",
    "Which group is smaller: [Hispanic or Latino] or [two or more races]?",
    "In the town, which year was wetter, [1990] or [1991]?",
    "Which came later, [the fire of May 3, 1801] or [the flood]?",
    "Did it sell more bread from [1990 to 1995] or from [1996 to 2000]?",
    "Is the tower [taller] or [shorter] than the spire?",
]


def unmarked(marked):
    return marked.replace("[", "").replace("]", "")


def bracketed(question, pair):
    a, b = pair
    between = question[a.end : b.start]
    return f"{question[: a.start]}[{a.of(question)}]{between}[{b.of(question)}]{question[b.end :]}"


@pytest.mark.parametrize("marked", COMPARISONS)
def test_finds_the_things_compared(marked):
    question = unmarked(marked)
    assert bracketed(question, compared(question)) == marked


@pytest.mark.parametrize(
    "question",
    [
        "How many points did they win by?",
        "How many more crates did the mill need?",
        "How many kicks longer than 40 yards did Okafor make?",
        "How many kicks of 40 yards or more were there?",
        "How many years did the drought last?",
        "",
    ],
)
def test_finds_nothing_unless_two_things_are_named(question):
    assert compared(question) is None


@pytest.mark.parametrize("marked", CHOICES)
def test_finds_the_options(marked):
    question = unmarked(marked)
    assert bracketed(question, options(question)) == marked


@pytest.mark.parametrize(
    "question",
    [
        "Which crop was larger, oats, rye or barley?",
        "Which crop was larger: oats or rye or barley?",
        "Which towns have residents who are 65 or older?",
        "Which town is mostly Hispanic or Latino?",
        "How many bakers or brewers were there?",
        "",
    ],
)
def test_finds_no_options_unless_there_is_a_choice_of_two(question):
    assert options(question) is None


def test_any_result_is_ordered_and_within_the_question():
    rng = random.Random(0)
    for _ in range(1000):
        words = unmarked(rng.choice(COMPARISONS + CHOICES)).split()
        for _ in range(3):
            words[rng.randrange(len(words))] = rng.choice([*words, "", "(", ",", "or", "\\"])
        question = " ".join(words)
        for first, second in filter(None, (compared(question), options(question))):
            assert 0 <= first.start < first.end <= second.start < second.end <= len(question)


def test_agreement_scores_each_pointer_and_the_overlap():
    question = "red hens or grey geese"
    label = (Extent(0, 8), Extent(12, 22))
    scores = pointer_agreement([(question, (Extent(4, 9), label[1]))], [(question, label)])
    assert (scores.p1, scores.p2, scores.p3, scores.p4, scores.all_four) == (0, 1, 1, 1, 0)
    assert (scores.first_f1, scores.second_f1) == (pytest.approx(2 / 3), 1)


def test_agreement_counts_an_absent_pair_as_right_only_when_both_sides_lack_it():
    pair = (Extent(0, 1), Extent(2, 3))
    scores = pointer_agreement([("a b", None), ("a b", None)], [("a b", None), ("a b", pair)])
    assert scores.all_four == scores.first_f1 == 0.5


def test_agreement_refuses_different_questions():
    with pytest.raises(ValueError, match="same questions"):
        pointer_agreement([("a", None)], [("b", None)])


def test_check_joins_labels_to_items_by_id(tmp_path):
    path = tmp_path / "labels.jsonl"
    labels = [
        {"id": "a", "entities": [[14, 18], [24, 29]]},
        {"id": "absent", "entities": None},
    ]
    path.write_text("\n".join(map(json.dumps, labels)))
    scores = check_rule([SimpleNamespace(id="a", question="How many more hens than geese?")], path)
    assert (scores.questions, scores.all_four) == (1, 1)
    with pytest.raises(ValueError, match="No question labelled"):
        check_rule([], path)


@pytest.mark.parametrize("name", ["pointer_labels.jsonl", "pointer_labels_for_rules.jsonl"])
def test_shipped_labels_hold_only_ids_and_ordered_offsets(name):
    lines = (Path(__file__).parents[3] / "assets" / name).read_text().splitlines()
    assert len(lines) >= 100
    for record in map(json.loads, lines):
        assert set(record) == {"id", "entities"}
        offsets = [offset for pair in record["entities"] or () for offset in pair]
        assert offsets == sorted(offsets)
