"""The composer: learning programs of several steps, and its search."""

from dataclasses import replace

import pytest
import spacy
import torch

import spacy_drop
from spacy_drop.nn.attention import Additions
from spacy_drop.nn.composer import Material
from spacy_drop.nn.modules import ModuleNetwork
from spacy_drop.programs.composition import is_composable, step_names
from spacy_drop.registered.models import build_pair_encoder
from spacy_drop.supervision.written import read_written
from spacy_drop.training.loop import train

WRITTEN = """P <<<
Ada bought 3 pens at $2 and 8 pads at $5. She paid $70 on 4 May 2024. Returns take 6 weeks.
>>>
Q What did it cost? | add(product("{3} pens", "$2"), product("8", "$5")) | 46
Q What was left? | subtract("$70", add(product("{3} pens", "$2"), product("8", "$5"))) | 24
Q What is the last safe day? | date_minus(date_plus("4 May 2024", product("6", 7)), 1) | 2024-06-14
Q Is a twelfth of it over the cap? | exceeds(ratio(sum(["$2", "$5", "$70"]), 12), "$70") | no
"""
EXAMPLES = list(read_written(WRITTEN))


def composition(tiny_encoder, example, seed):
    torch.manual_seed(seed)
    encoder = build_pair_encoder(str(tiny_encoder), rank=4, fast=False)
    encoder.load()
    network = ModuleNetwork(64, 16, Additions(), step_names())
    (only,) = network(encoder.read([example.problem])[0].as_batch(), None).compositions
    return only


@pytest.mark.parametrize("seed", range(4))
def test_the_search_gives_only_programs_that_run(tiny_encoder, seed):
    problem, work = EXAMPLES[seed].problem, composition(tiny_encoder, EXAMPLES[seed], seed)
    with torch.no_grad():
        work.net.on_pair.weight *= 100  # so that a few steps stand out
        found = work.likeliest()
    assert sum(chance for chance, _ in found) <= 1 + 1e-6
    for _, grounding in found:
        assert grounding.tree.type and len(grounding.picks) == len(grounding.tree.leaves)
        assert grounding.replay(problem).value, grounding


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.question)
def test_the_search_finds_what_the_loss_taught(tiny_encoder, example):
    """From fixed vectors, so that only the steps are learned."""
    work = composition(tiny_encoder, example, 0)
    work = replace(work, material=Material(*(own.detach() for own in vars(work.material).values())))
    grounding = example.groundings[0].among(example.problem)
    assert is_composable(grounding.tree)
    optimizer = torch.optim.Adam(work.net.parameters(), 0.02)
    for _ in range(40):
        optimizer.zero_grad()
        work.loss([grounding]).backward()
        optimizer.step()
    with torch.no_grad():
        _, best = max(work.likeliest(), key=lambda way: way[0])
    assert best.replay(example.problem).value.parts == grounding.replay(example.problem).value.parts


@pytest.mark.slow
def test_a_pipeline_learns_long_programs_and_keeps_them(tiny_job, tmp_path):
    nlp = train(tiny_job(WRITTEN, 150))
    assert not {example.groundings[0].program for example in EXAMPLES[:2]} & set(
        nlp.get_pipe("drop_template_classifier").cfg["programs"]
    )
    nlp.to_disk(tmp_path)
    trained, reloaded = (
        [
            doc._.reasoning
            for doc in spacy_drop.ask(own, EXAMPLES[0].passage, [e.question for e in EXAMPLES])
        ]
        for own in (nlp, spacy.load(tmp_path))
    )
    assert [reasoning.parts for reasoning in trained] == [
        ("46",),
        ("24",),
        ("2024-06-14",),
        ("no",),
    ]
    assert [reasoning.kind for reasoning in trained] == ["number", "number", "date", "yes-no"]
    assert [step.operation for step in trained[0].steps].count("product") == 2
    assert reloaded == trained
