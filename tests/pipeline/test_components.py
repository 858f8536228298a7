"""The components under spaCy's own tools, with a tiny pipeline that knows these questions."""

import pytest
import spacy
from spacy.training import Example

import spacy_drop

PASSAGE = "The mill sold 40 sacks in May and 15 in June. Ada and Ben work there."
QUESTION = "How many more sacks were sold in May than in June?"
TEXT = f"{PASSAGE} {QUESTION}"


def test_analyze_pipes_finds_what_is_missing(load_small):
    nlp = load_small()
    assert not any(nlp.analyze_pipes()["problems"].values())
    nlp.remove_pipe("nmn_numeric")
    assert nlp.analyze_pipes()["problems"]["drop_answer"] == ["doc._.program"]


@pytest.mark.parametrize(
    "missing", ["drop_reader", "drop_encoder", "drop_template_classifier", "nmn_numeric"]
)
def test_a_missing_component_is_named(small, missing):
    with pytest.raises(ValueError, match=f"Add {missing} before"):
        small(TEXT, disable=[missing])


@pytest.mark.parametrize(
    "disabled",
    [
        ["subq_generator"],
        ["span_qa"],
        ["subtraction_pointer"],
        ["subtraction_pointer", "subq_generator", "span_qa"],
    ],
)
def test_it_answers_without_the_subquestions(small, disabled):
    doc = small(TEXT, disable=disabled)
    assert doc._.answer == "25" and not doc._.subanswers


def test_initialising_a_host_keeps_the_weights(release, small):
    host = spacy_drop.add_to(spacy.blank("en"), source=release / "finetuned")
    host.add_pipe("tagger").add_label("NOUN")
    host.initialize()
    assert host(TEXT)._.reasoning == small(TEXT)._.reasoning


def test_resuming_and_an_empty_update_change_nothing(load_small, small):
    nlp = load_small()
    optimizer = nlp.resume_training()
    assert nlp.update([], sgd=optimizer) == {}
    for _, component in nlp.pipeline:
        assert not hasattr(component, "update") or component.update([], sgd=optimizer) == {}
    assert nlp(TEXT)._.reasoning == small(TEXT)._.reasoning


def test_a_component_with_no_weights_says_how_to_get_them():
    nlp = spacy.blank("en")
    for name in ("drop_reader", "drop_encoder"):
        nlp.add_pipe(name)
    with pytest.raises(ValueError, match="add_to"):
        nlp(TEXT)


def test_evaluate_uses_the_registered_scorer(small):
    references = [small.make_doc(TEXT) for _ in range(2)]
    for reference, answer in zip(references, ("25", "26"), strict=True):
        reference.user_data["spacy_drop_answers"] = [[answer]]
    scores = small.evaluate([Example(small.make_doc(TEXT), own) for own in references])
    assert (scores["drop_f1"], scores["drop_em"]) == (0.5, 0.5)


def test_below_the_threshold_the_best_guess_is_an_alternative(load_small, small):
    sure, doubted = (
        nlp(TEXT)._.reasoning for nlp in (small, load_small(drop_answer__threshold=1.0))
    )
    assert (doubted.parts, doubted.kind) == ((), None) and "below the threshold" in doubted.declined
    assert doubted.alternatives[0].answer == "25"
    assert "25" not in [other.answer for other in sure.alternatives]


def test_alternatives_are_other_answers_in_order_of_chance(load_small):
    nlp = load_small()
    for weight in nlp.get_pipe("nmn_numeric").model.network.parameters():
        weight.data *= 0.1  # so that it is unsure
    doc = nlp(f"The mill sold 40 sacks in May, 15 in June, 9 in July and 2 in August. {QUESTION}")
    chances = [other.chance for other in doc._.reasoning.alternatives]
    assert chances and chances == sorted(chances, reverse=True) and sum(chances) <= 1
    assert doc._.answer not in [other.answer for other in doc._.reasoning.alternatives]


def test_evidence_in_a_table_has_its_label(small):
    table = "Sacks (in thousands)\n\n| Mill | May | June |\n|---|---|---|\n| Ely | 40 | 15 |"
    (doc,) = spacy_drop.ask(small, table, [QUESTION], expect="number")
    labels = {e.text: e.label for step in doc._.reasoning.steps for e in step.evidence}
    assert labels == {"40": "Ely, May (in thousands)", "15": "Ely, June (in thousands)"}
    assert [e.label for e in small(TEXT)._.reasoning.steps[-1].evidence] == [None, None]


@pytest.mark.parametrize(
    ("factory", "config", "message"),
    [
        ("subq_generator", {"max_depth": -1}, "0 or more"),
        ("subq_generator", {"templates": "median"}, "spacy_drop.Template"),
        ("span_qa", {"read_subquestions": "never"}, "when_needed"),
        ("drop_answer", {"composed_weight": 2}, "from 0 to 1"),
        ("span_qa", {"base_weight": 1.5}, "from 0 to 1"),
        ("span_qa", {"reader": "distilbert"}, "HuggingFaceReader"),
    ],
)
def test_a_wrong_setting_says_what_is_expected(factory, config, message):
    with pytest.raises((TypeError, ValueError), match=message):
        spacy.blank("en").add_pipe(factory, config=config)
