"""The batched networks against plain loops written from the papers' equations."""

import math
from itertools import combinations, combinations_with_replacement

import pytest
import torch

from spacy_drop.document import read_document
from spacy_drop.examples import Pick
from spacy_drop.mentions import Extent
from spacy_drop.nn.attention import WINDOW, Additions
from spacy_drop.nn.batch import EncodedBatch
from spacy_drop.nn.classifier import Plan
from spacy_drop.nn.modules import ModuleNetwork
from spacy_drop.nn.pointers import best_pointers
from spacy_drop.nn.sets import likeliest_lines, likeliest_sets, set_log_prob
from spacy_drop.problems.problem import read_problem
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


@pytest.fixture(scope="module")
def batch(tiny_encoder):
    encoded = encoder(tiny_encoder).predict(PROBLEMS)
    hidden = torch.nn.utils.rnn.pad_sequence([e.hidden for e in encoded], batch_first=True)
    return EncodedBatch(hidden, [e.alignment for e in encoded])


def leaves_of(batch, additions, conditional=1e-9):
    torch.manual_seed(0)
    logits = torch.randn(len(PROBLEMS), 3, batch.question_pieces.shape[1])
    slots = logits.masked_fill(batch.question_pieces[:, None] == 0, -1e4).log_softmax(-1)
    network = ModuleNetwork(64, 16, additions)
    for zeros in (network.filter.gate, network.find_num.side.weight, network.relocate.side.weight):
        torch.nn.init.normal_(zeros, std=0.2)
    condition, unmatched = slots[:, 2] + math.log(conditional), torch.zeros_like(slots[:, 0])
    return network(batch, Plan(None, slots, condition, unmatched, {}))


def side(module, state, alignment, mention, piece):
    table = (2 * state @ module.side.weight).view(2, 2, 5)
    apart = abs(alignment.passed[piece] - alignment.passed[mention])
    return sum(table[k, int(piece > mention), min(apart[k], 4)] for k in (0, 1))


def test_find_mixes_the_question_to_passage_rows(batch):
    leaves = leaves_of(batch, Additions())
    find, found = leaves.net.find, leaves.found
    for b, alignment in enumerate(batch.alignments):
        states, first = found.states[b], alignment.first_of_question
        expected = torch.zeros(first - 1)
        for k, i in enumerate(range(first, len(alignment))):
            row = [
                find.query(states[i]) @ states[j] / 4
                + find.same_word[0]
                * bool(alignment.stems[i] and alignment.stems[i] == alignment.stems[j])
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
def test_find_num_follows_equations_1_to_11(batch, additions):
    leaves = leaves_of(batch, additions)
    module, found, got = leaves.net.find_num, leaves.found, leaves.mentions("number")
    auxiliary = 0.0
    for b, alignment in enumerate(batch.alignments):
        states, at = found.states[b], alignment.numbers.bounds[:, 0]
        mentions = module.project(batch.hidden[b][alignment.numbers.bounds].sum(1)) / 2
        fit = module.fit(mentions[None], found.slots[b][None])[0, 0, :, 0]
        null = torch.cat([module.null, torch.zeros(len(at) - 1)])
        from_passage, from_question, losses = 0, 0, []
        for i in range(1, alignment.first_of_question):
            same = torch.tensor(alignment.sentences[at] == alignment.sentences[i])
            scores = module.bilinear(mentions) @ states[i] / 4
            scores = scores * same if additions.positional_constraint else scores
            real, offset = torch.tensor(at > 0), torch.tensor(at - i)
            sides = [side(module, m, alignment, j, i) for m, j in zip(mentions, at, strict=True)]
            scores = scores + (module.nearness(offset, same) + torch.stack(sides)) * real + null
            from_passage += found.passage[b, 0, i].exp() * (scores + fit).softmax(0)
            close = real & (
                same if additions.auxiliary_loss == "sentence" else offset.abs() <= WINDOW
            )
            if close.any():
                losses.append(-scores.softmax(0)[close].sum().log())
        for k, i in enumerate(range(alignment.first_of_question, len(alignment))):
            scores = module.bilinear(mentions) @ states[i] / 4 + null
            from_question += found.question[b, 0, k].exp() * (scores + fit).softmax(0)
        weight = additions.question_weight
        expected = (1 - weight) * from_passage + weight * from_question
        torch.testing.assert_close(got.one[b, 0, : len(at)].exp(), expected)
        auxiliary += sum(losses) / len(losses)
    torch.testing.assert_close(got.auxiliary, auxiliary)


def test_filter_gates_the_attention_by_the_condition_and_renormalises(batch):
    plain = leaves_of(batch, Additions()).found
    leaves = leaves_of(batch, Additions(), conditional=0.75)
    module = leaves.net.filter
    for b, alignment in enumerate(batch.alignments):
        states, first = plain.states[b], alignment.first_of_question
        asked = enumerate(range(first, len(alignment)))
        words = sum(plain.question[b, 2, k].exp() * states[i] for k, i in asked)
        gated = []
        for j in range(1, first):
            joint = torch.cat([words, states[j], words * states[j]])
            gate = (module.gate.flatten() @ joint + module.bias[0]).sigmoid()
            gated.append(plain.passage[b, 0, j].exp() * (0.25 + 0.75 * gate))
        expected = torch.stack(gated) / sum(gated)
        torch.testing.assert_close(leaves.found.passage[b, 0, 1:first].exp(), expected)


@pytest.mark.parametrize("additions", [Additions(0.0, False, "window"), Additions(0.3)])
def test_relocate_follows_equations_1_to_11(batch, additions):
    leaves, alignment = leaves_of(batch, additions), batch.alignments[0]
    module, found, states = leaves.net.relocate, leaves.found, leaves.found.states[0]
    got = module(batch, found, 0, PROBLEMS[0].numbers[0])
    at, pieces = alignment.numbers.bounds[1, 0], range(1, alignment.first_of_question)
    same = [alignment.sentences[j] == alignment.sentences[at] for j in pieces]

    def aligned(query, end, constrained):
        row = []
        for j, together in zip(pieces, same, strict=True):
            score = module.bilinear(query).view(2, -1)[end] @ states[j] / 4
            fit = module.fit(found.slots[0, 0]).view(2, -1)[end] @ states[j] / 4
            near = module.nearness[end](torch.tensor(j - at), torch.tensor(together))
            bound = module.bounds(batch.hidden[0, j])[end] / 2 + batch.span_bounds[0, j, end]
            bound = bound + side(module, states[at], alignment, at, j)
            row.append(score * bool(together or not constrained) + fit + 2 * near + bound)
        return torch.stack(row).softmax(0)

    auxiliary = 0
    for end in (0, 1):
        from_passage = aligned(states[at], end, additions.positional_constraint)
        from_question = sum(
            found.question[0, 0, k].exp() * aligned(states[i], end, False)
            for k, i in enumerate(range(alignment.first_of_question, len(alignment)))
        )
        expected = from_passage.lerp(from_question, additions.question_weight)
        torch.testing.assert_close(got.bounds[list(pieces), end].exp(), expected)
        near = [abs(j - at) <= WINDOW for j in pieces]
        close = torch.tensor(same if additions.auxiliary_loss == "sentence" else near)
        auxiliary -= from_passage[close].sum().log() / 2
    torch.testing.assert_close(got.auxiliary, auxiliary)


def test_counts_are_a_distribution(batch):
    things = leaves_of(batch, Additions()).things(1, 0)
    everywhere = tuple(Extent(w.start, w.end) for w in PROBLEMS[1].words)
    total = sum(
        things.log_prob(Pick((), everywhere, n)).exp().item() for n in range(len(everywhere) + 1)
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
    pick = Pick(((0,),), pool=(1, 2, 3), drawn=seed % 4, free=(4,))
    expected = sum(
        p
        for s, p in sets.items()
        if 0 in s and 5 not in s and len({1, 2, 3} & set(s)) == pick.drawn
    )
    assert set_log_prob(logits, pick, range(6)).exp().item() == pytest.approx(expected, rel=1e-4)
    assert tuple(max(likeliest_sets(logits))[1]) == max(sets, key=sets.get)


@pytest.mark.parametrize("seed", range(10))
def test_the_pointers_are_the_best_ordered_four(seed):
    torch.manual_seed(seed)
    scores = (3 * torch.randn(4, 7)).log_softmax(1)
    ordered = combinations_with_replacement(range(7), 4)
    best = max(ordered, key=lambda path: sum(scores[j, i] for j, i in enumerate(path)))
    assert best_pointers(scores)[0] == list(best)


def test_whole_lines_of_a_table_are_ranked_by_their_gates():
    table = "Shop | 2023 | 2024\nNorth | 10 | 11\nSouth | 20 | 19\nEast | 30 | 35\nTotal | 60 | 65"
    document = read_document(table)
    numbers, _ = document.mentions(range(len(document.segments)))
    logits = torch.tensor([3.0 if n.value in (11, 35, 65) else -3.0 for n in numbers])
    lines = likeliest_lines(logits, [document.cell_at(n.start) for n in numbers])
    assert [numbers[at].value for at in lines[0][1]] == [11, 19, 35]
    assert 0.5 < lines[0][0] < sum(chance for chance, _ in lines) <= 1
    assert likeliest_lines(logits, [None] * len(numbers)) == []
