"""The adapted encoder against the Hugging Face model, and its windows."""

import pytest
import torch

from spacy_drop.document import read_document
from spacy_drop.problems.problem import Problem, read_problem
from spacy_drop.registered.models import build_pair_encoder

PROBLEMS = [
    read_problem(
        "How many more in May than 7?", "It sold 12 in May. Then it fell. Later 30 and 4 went."
    ),
    read_problem("How many?", "Just 5."),
]


def encoder(folder, **settings):
    model = build_pair_encoder(str(folder), rank=4, **settings)
    model.load()
    return model


def test_untrained_adapters_leave_the_base_model_as_it_is(tiny_encoder):
    model = encoder(tiny_encoder, fast=False)
    for problem, encoded in zip(PROBLEMS, model.predict(PROBLEMS), strict=True):
        pair = model.windower.tokenizer(
            problem.asked, problem.passage.of(problem.text), return_tensors="pt"
        )
        expected = model.network.base.base_model(**pair).last_hidden_state[0]
        sides = pair.sequence_ids()
        order = [0] + [i for side in (1, 0) for i, own in enumerate(sides) if own == side]
        torch.testing.assert_close(encoded.hidden, expected[order], atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("bfloat16", [False, True])
def test_the_fast_paths_follow_float32_forwards_and_backwards(tiny_encoder, monkeypatch, bfloat16):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: bfloat16)
    results = []
    for fast in (False, True):
        torch.manual_seed(0)
        model = encoder(tiny_encoder, fast=fast, frozen_layers=0)
        encoded, backprop = model.begin_update(PROBLEMS)
        backprop([torch.randn_like(e.hidden) for e in encoded])
        results.append((encoded[0].hidden, model.network.trained.adapters[0]["value"].up.grad))
    for plain, fast in zip(*results, strict=True):
        assert (plain - fast).norm() < 0.05 * plain.norm()


@pytest.mark.parametrize("sentences", [1, 7, 8, 40, 101])
def test_windows_give_each_piece_of_the_passage_once(tiny_encoder, sentences):
    windower = encoder(tiny_encoder, window=64, overlap=16).windower
    passage = " ".join(f"Bus {i} left." for i in range(sentences))
    alignment, windows = windower(read_problem("Who left?", passage))
    expected = windower.tokenizer(passage, add_special_tokens=False)["input_ids"]
    assert [piece for w in windows for piece in w.ids[w.owned]] == expected
    assert alignment.first_of_question == len(expected) + 1
    assert all(len(w.ids) <= 64 for w in windows)
    assert {windower.tokenizer.decode(w.ids[w.question]) for w in windows} == {"Who left?"}


def test_a_shortlisted_paragraph_has_the_pieces_that_it_has_alone(tiny_encoder):
    windower, question, passage = encoder(tiny_encoder).windower, "How far?", "It did 576 km."
    prose = "\n\nOwls hunt at dusk."
    among = Problem.of(question, read_document(f"{prose}\n\n{passage}{prose}"), [1])
    pieces = [windower(one)[1][0].ids.tolist() for one in (among, read_problem(question, passage))]
    assert pieces[0] == pieces[1]


@pytest.mark.parametrize(
    "settings", [{"window": 0}, {"window": 514}, {"window": 1024}, {"overlap": -1}]
)
def test_a_bad_window_is_refused_on_loading(tiny_encoder, settings):
    with pytest.raises(ValueError, match="window of drop_encoder must be from 32 to 51"):
        encoder(tiny_encoder, **settings)
