"""The mix of a corpus's sources."""

from collections import Counter
from itertools import islice

import pytest
import spacy
import srsly

from spacy_drop.supervision.written import read_written
from spacy_drop.training.corpus import common_programs, mixed_examples

PROGRAMS = {
    "sums": "sum(numbers(a b)) | 55",
    "steps": "add(product(number(a), number(b)), product(number(c), number(d))) | 606",
    "counts": "count(numbers(a b c)) | 3",
}


@pytest.fixture
def corpus(tmp_path):
    for name, program in PROGRAMS.items():
        lines = [f"Q {name} {n}? | {program}" for n in range(5)]
        written = read_written("\n".join(["P Take {a 40}, {b 15}, {c 2} and {d 3}.", *lines]))
        srsly.write_jsonl(tmp_path / f"{name}.jsonl", [example.to_dict() for example in written])
    (tmp_path / "unfetched.jsonl").touch()
    return str(tmp_path)


def drawn(corpus, *mixes, skip=0):
    stages = {str(n): {"examples": 10, "short": 0.5, "mix": mix} for n, mix in enumerate(mixes)}
    examples = mixed_examples(corpus, stages, 0, skip)(spacy.blank("en"))
    return [example.predicted.text for example in islice(examples, 200 - skip)]


def test_stages_follow_each_other_with_their_own_shares(corpus):
    texts = drawn(corpus, {"counts": 1}, {"sums": 3, "steps": 1, "unfetched": 5})
    sources = [text.split()[0] for text in texts]
    assert sources[:10] == ["counts"] * 10 and len(set(texts[:5])) == 5
    assert Counter(sources[10:]) == pytest.approx({"sums": 142, "steps": 48}, abs=20)


def test_a_resumed_stream_goes_on_where_it_was(corpus):
    mix = {"sums": 1, "steps": 1}
    assert drawn(corpus, mix, skip=37) == drawn(corpus, mix)[37:]


def test_a_misspelt_source_is_refused_before_its_stage_begins(corpus):
    stages = {name: {"examples": 10, "short": 0, "mix": {name: 1}} for name in ("sums", "stpes")}
    with pytest.raises(ValueError, match=r"names stpes.*steps"):
        next(mixed_examples(corpus, stages, 0)(spacy.blank("en")))


def test_a_mix_with_no_examples_is_refused(corpus):
    with pytest.raises(ValueError, match="no examples from unfetched"):
        drawn(corpus, {"unfetched": 1})


def test_templates_are_the_common_programs_that_fit_the_slots(corpus):
    assert common_programs(corpus, 5, 5) == ["count(numbers)", "sum(numbers)"]
    assert common_programs(corpus, 6, 5) == ["count(numbers)"]
