"""The batched networks against plain loops written from the papers' equations."""

import math
from itertools import combinations, combinations_with_replacement

import pytest
import torch

from spacy_drop.mentions import Extent
from spacy_drop.ml.encoder import build_pair_encoder
from spacy_drop.nn.attention import WINDOW, Additions
from spacy_drop.nn.network import ModuleNetwork
from spacy_drop.nn.pointers import best_pointers
from spacy_drop.nn.sets import likeliest_sets, set_log_prob
from spacy_drop.nn.sheet import Sheet
from spacy_drop.programs.lessons import MentionPick, SpanPick
from spacy_drop.text.case import read_case
from spacy_drop.text.focus import focused

CASES = [
    read_case(
        "How many more in May than 7?", "It sold 12 in May. Then it fell. Later 30 and 4 went."
    ),
    read_case("How many?", "Just 5."),
]


def encoder(folder, **settings):
    model = build_pair_encoder(str(folder), rank=4, **settings)
    model.load()
    return model


@pytest.fixture(scope="module")
def sheet(tiny_encoder):
    encoded = encoder(tiny_encoder).predict(CASES)
    hidden = torch.nn.utils.rnn.pad_sequence([e.hidden for e in encoded], batch_first=True)
    return Sheet(hidden, [e.layout for e in encoded])


def leaves_of(sheet, additions, conditional=1e-9):
    torch.manual_seed(0)
    logits = torch.randn(len(CASES), 3, sheet.question_pieces.shape[1])
    slots = logits.masked_fill(sheet.question_pieces[:, None] == 0, -1e4).log_softmax(-1)
    network = ModuleNetwork(64, 16, additions)
    for zeros in (network.filter.gate, network.find_num.side.weight, network.relocate.side.weight):
        torch.nn.init.normal_(zeros, std=0.2)
    return network(sheet, slots, slots[:, 2] + math.log(conditional))


def side(module, state, layout, mention, piece):
    table = (2 * state @ module.side.weight).view(2, 2, 5)
    apart = abs(layout.passed[piece] - layout.passed[mention])
    return sum(table[k, int(piece > mention), min(apart[k], 4)] for k in (0, 1))


def test_untrained_adapters_leave_the_base_model_as_it_is(tiny_encoder):
    model = encoder(tiny_encoder, fast=False)
    for case, encoded in zip(CASES, model.predict(CASES), strict=True):
        pair = model.windower.tokenizer(case.asked, case.passage.of(case.text), return_tensors="pt")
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
        encoded, backprop = model.begin_update(CASES)
        backprop([torch.randn_like(e.hidden) for e in encoded])
        results.append((encoded[0].hidden, model.network.trained.adapters[0]["value"].up.grad))
    for plain, fast in zip(*results, strict=True):
        assert (plain - fast).norm() < 0.05 * plain.norm()


@pytest.mark.parametrize("sentences", [1, 7, 8, 40, 101])
def test_windows_give_each_piece_of_the_passage_once(tiny_encoder, sentences):
    windower = encoder(tiny_encoder, window=64, overlap=16).windower
    passage = " ".join(f"Bus {i} left." for i in range(sentences))
    layout, windows = windower(read_case("Who left?", passage))
    expected = windower.tokenizer(passage, add_special_tokens=False)["input_ids"]
    assert [piece for w in windows for piece in w.ids[w.owned]] == expected
    assert layout.first_of_question == len(expected) + 1
    assert all(len(w.ids) <= 64 for w in windows)
    assert {windower.tokenizer.decode(w.ids[w.question]) for w in windows} == {"Who left?"}


def test_a_focused_paragraph_has_the_pieces_that_it_has_alone(nlp):
    windower = nlp.get_pipe("drop_encoder").model.windower
    passage, prose = (
        "The van did 576 km.",
        "\n\nOwls hunt at dusk in the woods along the river, where voles are many.",
    )
    narrowed = focused(read_case("How far did the van go?", passage + prose * 27), [0.9] + [0] * 27)
    alone = read_case("How far did the van go?", passage)
    among, expected = (windower(case)[1][0].ids.tolist() for case in (narrowed, alone))
    assert among == expected


def test_find_mixes_the_question_to_passage_rows(sheet):
    leaves = leaves_of(sheet, Additions())
    find, found = leaves.net.find, leaves.found
    for b, layout in enumerate(sheet.layouts):
        states, first = found.states[b], layout.first_of_question
        expected = torch.zeros(first - 1)
        for k, i in enumerate(range(first, len(layout))):
            row = [
                find.query(states[i]) @ states[j] / 4
                + find.same_word[0] * bool(layout.stems[i] and layout.stems[i] == layout.stems[j])
                for j in range(1, first)
            ]
            expected += found.question[b, 1, k].exp() * torch.stack(row).softmax(0)
        torch.testing.assert_close(found.passage[b, 1, 1:first].exp(), expected)


@pytest.mark.parametrize(
    "additions",
    [
        Additions(0.0, False, "window"),
        Additions(0.5, False, "window"),
        Additions(0.3, True, "sentence"),
    ],
)
def test_find_num_follows_equations_1_to_11(sheet, additions):
    leaves = leaves_of(sheet, additions)
    module, found, got = leaves.net.find_num, leaves.found, leaves.mentions("number")
    auxiliary = 0.0
    for b, layout in enumerate(sheet.layouts):
        states, at = found.states[b], layout.numbers[:, 0]
        mentions = module.project(sheet.hidden[b][layout.numbers].sum(1)) / 2
        fit = module.fit(mentions[None], found.slots[b][None])[0, 0, :, 0]
        null = torch.cat([module.null, torch.zeros(len(at) - 1)])
        from_passage, from_question, losses = 0, 0, []
        for i in range(1, layout.first_of_question):
            same = torch.tensor(layout.sentences[at] == layout.sentences[i])
            scores = module.bilinear(mentions) @ states[i] / 4
            scores = scores * same if additions.positional_constraint else scores
            real, offset = torch.tensor(at > 0), torch.tensor(at - i)
            sides = [side(module, m, layout, j, i) for m, j in zip(mentions, at, strict=True)]
            scores = scores + (module.nearness(offset, same) + torch.stack(sides)) * real + null
            from_passage += found.passage[b, 0, i].exp() * (scores + fit).softmax(0)
            close = real & (
                same if additions.auxiliary_loss == "sentence" else offset.abs() <= WINDOW
            )
            if close.any():
                losses.append(-scores.softmax(0)[close].sum().log())
        for k, i in enumerate(range(layout.first_of_question, len(layout))):
            scores = module.bilinear(mentions) @ states[i] / 4 + null
            from_question += found.question[b, 0, k].exp() * (scores + fit).softmax(0)
        weight = additions.question_weight
        expected = (1 - weight) * from_passage + weight * from_question
        torch.testing.assert_close(got.one[b, 0, : len(at)].exp(), expected)
        auxiliary += sum(losses) / len(losses)
    torch.testing.assert_close(got.auxiliary, auxiliary)


def test_filter_gates_the_attention_by_the_condition_and_renormalises(sheet):
    plain = leaves_of(sheet, Additions()).found
    leaves = leaves_of(sheet, Additions(), conditional=0.75)
    module = leaves.net.filter
    for b, layout in enumerate(sheet.layouts):
        states, first = plain.states[b], layout.first_of_question
        asked = enumerate(range(first, len(layout)))
        words = sum(plain.question[b, 2, k].exp() * states[i] for k, i in asked)
        gated = []
        for j in range(1, first):
            joint = torch.cat([words, states[j], words * states[j]])
            gate = (module.gate.flatten() @ joint + module.bias[0]).sigmoid()
            gated.append(plain.passage[b, 0, j].exp() * (0.25 + 0.75 * gate))
        expected = torch.stack(gated) / sum(gated)
        torch.testing.assert_close(leaves.found.passage[b, 0, 1:first].exp(), expected)


@pytest.mark.parametrize("additions", [Additions(0.0, False, "window"), Additions(0.3)])
def test_relocate_follows_equations_1_to_11(sheet, additions):
    leaves, layout = leaves_of(sheet, additions), sheet.layouts[0]
    module, found, states = leaves.net.relocate, leaves.found, leaves.found.states[0]
    got = module(sheet, found, 0, CASES[0].numbers[0])
    at, pieces = layout.numbers[1, 0], range(1, layout.first_of_question)
    same = [layout.sentences[j] == layout.sentences[at] for j in pieces]

    def aligned(query, end, constrained):
        row = []
        for j, together in zip(pieces, same, strict=True):
            score = module.bilinear(query).view(2, -1)[end] @ states[j] / 4
            fit = module.fit(found.slots[0, 0]).view(2, -1)[end] @ states[j] / 4
            near = module.nearness[end](torch.tensor(j - at), torch.tensor(together))
            bound = module.bounds(sheet.hidden[0, j])[end] / 2 + sheet.span_bounds[0, j, end]
            bound = bound + side(module, states[at], layout, at, j)
            row.append(score * bool(together or not constrained) + fit + 2 * near + bound)
        return torch.stack(row).softmax(0)

    auxiliary = 0
    for end in (0, 1):
        from_passage = aligned(states[at], end, additions.positional_constraint)
        from_question = sum(
            found.question[0, 0, k].exp() * aligned(states[i], end, False)
            for k, i in enumerate(range(layout.first_of_question, len(layout)))
        )
        expected = from_passage.lerp(from_question, additions.question_weight)
        torch.testing.assert_close(got.bounds[list(pieces), end].exp(), expected)
        near = [abs(j - at) <= WINDOW for j in pieces]
        close = torch.tensor(same if additions.auxiliary_loss == "sentence" else near)
        auxiliary -= from_passage[close].sum().log() / 2
    torch.testing.assert_close(got.auxiliary, auxiliary)


def test_counts_are_a_distribution(sheet):
    things = leaves_of(sheet, Additions()).things(1, 0)
    everywhere = tuple(Extent(w.start, w.end) for w in CASES[1].words)
    total = sum(
        things.log_prob(SpanPick((), everywhere, n)).exp().item()
        for n in range(len(everywhere) + 1)
    )
    assert total == pytest.approx(1.0, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_pick_has_the_probability_of_all_the_sets_it_describes(seed):
    torch.manual_seed(seed)
    logits = 2 * torch.randn(6)
    chances = logits.sigmoid().tolist()
    sets = {
        members: math.prod(p if i in members else 1 - p for i, p in enumerate(chances))
        for size in range(7)
        for members in combinations(range(6), size)
    }
    pick = MentionPick(chosen=(0,), pool=(1, 2, 3), drawn=seed % 4, free=(4,))
    expected = sum(
        p
        for s, p in sets.items()
        if 0 in s and 5 not in s and len({1, 2, 3} & set(s)) == pick.drawn
    )
    assert set_log_prob(logits, pick).exp().item() == pytest.approx(expected, rel=1e-4)
    assert tuple(max(likeliest_sets(logits))[1]) == max(sets, key=sets.get)


@pytest.mark.parametrize("seed", range(10))
def test_the_pointers_are_the_best_ordered_four(seed):
    torch.manual_seed(seed)
    scores = (3 * torch.randn(4, 7)).log_softmax(1)
    ordered = combinations_with_replacement(range(7), 4)
    best = max(ordered, key=lambda path: sum(scores[j, i] for j, i in enumerate(path)))
    assert best_pointers(scores)[0] == list(best)
