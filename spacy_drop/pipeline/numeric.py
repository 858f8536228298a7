"""`nmn_numeric`: runs the likely templates as neural modules, and composes other programs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from spacy.tokens import Doc

from ..examples import Grounding
from ..extensions import write
from ..nn.modules import Leaves
from ..problems.problem import Problem
from ..programs.composition import step_names
from ..programs.forms import checked
from ..programs.interpreter import Outcome, merged, run
from ..programs.trees import COMPOSED, LEAVES, Program, parse
from .candidates import Candidate, Choice, candidates, quoted
from .head import HeadPipe, Loss
from .weighing import composer_serves
from .workspace import Encoding, TrainingBatch, Workspace, needed

_WORTH_COMPOSING = 0.1
"""The least chance of the programs that the composer can build, for it to be run."""
_COMPOSED_KEPT = 6
_WORTH_MENDING, _MENDED = 0.1, 0.8
"""Where that much of a program's chance is undefined, whole columns and rows get that share."""
_MANY_ROWS, _WORTH_ALL_ROWS = 300, 0.25
"""A program that would go over so many hidden rows needs that share of the best one's chance."""


class NumericModules(HeadPipe[list[Candidate]]):
    def settings(self) -> dict[str, list[str]]:
        return {"steps": step_names()}

    def result(self, doc: Doc, work: Workspace, encoding: Encoding) -> list[Candidate]:
        choice = needed(work.choice, "drop_template_classifier", self.name)
        leaves = self.model.predict((encoding.batch, choice.plan))
        return [*_of_templates(leaves, choice, work), *_composed(leaves, choice, work)]

    def annotate(self, doc: Doc, work: Workspace, result: list[Candidate]) -> None:
        work.candidates = result
        data = [{**c.reasoning(work.source).to_dict(), "template": c.template} for c in result]
        write(doc, program={"candidates": data})

    def loss(self, batch: TrainingBatch) -> Loss:
        if batch.plan is None or batch.reading is None:
            raise ValueError(
                f"{self.name} learns together with drop_template_classifier and span_qa. "
                "Put them before it, and freeze all three or none."
            )
        leaves, backprop = self.model.begin_update((batch.encoded, batch.plan))
        return leaves.loss(batch.reading, batch.examples), backprop


def _of_templates(leaves: Leaves, choice: Choice, work: Workspace) -> Iterator[Candidate]:
    slots = [quoted(words) for words in choice.slots]
    condition = choice.condition and quoted(choice.condition)
    for name, chance in choice.chances.items():
        program = parse(name)
        if name == COMPOSED or (work.reading is None and "span" in program.leaves):
            continue
        if _is_too_dear(program, chance, choice, work.source.problem):
            continue
        whole = [quoted(work.source.problem.asked)]
        shown = (
            program.render(whole) if "span" in program.leaves else program.render(slots, condition)
        )
        outcomes = run(program, partial(leaves.picks, 0, work.reading))
        if "numbers" in program.leaves and _undefined(outcomes) > _WORTH_MENDING:
            by_line = run(program, partial(leaves.picks_by_line, 0, work.reading))
            outcomes = _mended(outcomes, [outcome for outcome in by_line if outcome.value])
        yield from candidates(outcomes, name, shown, work.source, work.options)


def _undefined(outcomes: Sequence[Outcome]) -> float:
    """The chance of picks that cannot be computed with, such as lists that do not pair up."""
    return sum(o.chance for o in outcomes if o.value is None and o.missing is None)


def _mended(outcomes: list[Outcome], others: Sequence[Outcome]) -> list[Outcome]:
    """With `others` in the place of those that are undefined."""
    if not others:
        return outcomes
    gain = _MENDED * _undefined(outcomes) / sum(other.chance for other in others)
    defined = (outcome for outcome in outcomes if not _undefined([outcome]))
    return merged([*defined, *(replace(o, chance=o.chance * gain) for o in others)])


def _composed(leaves: Leaves, choice: Choice, work: Workspace) -> Iterator[Candidate]:
    chance = sum(p for name, p in choice.chances.items() if composer_serves(name))
    if chance < _WORTH_COMPOSING or not leaves.compositions:
        return
    problem, built = work.source.problem, leaves.compositions[0].likeliest()
    for p, grounding in sorted(built, key=lambda way: -way[0])[:_COMPOSED_KEPT]:
        if _is_too_dear(grounding.tree, p, choice, problem):
            continue
        outcome = replace(grounding.replay(problem, work.options or ()), chance=p)
        for kept in checked([outcome] if outcome.value else [], problem, work.source.expect):
            yield Candidate(COMPOSED, _shown(grounding, problem), kept)


def _is_too_dear(program: Program, chance: float, choice: Choice, problem: Problem) -> bool:
    return (
        chance < _WORTH_ALL_ROWS * max(choice.chances.values())
        and sum(len(sample.hidden) for sample in problem.samples) > _MANY_ROWS
        and any(LEAVES[leaf].is_list for leaf in program.leaves)
    )


def _shown(grounding: Grounding, problem: Problem) -> str:
    """No words of the question stand for its leaves, so each is shown by what it picked."""
    picked = (
        [problem.label(at) or at.of(problem.text) for at in p.chosen] for p in grounding.picks
    )
    return grounding.tree.render([quoted("; ".join(words)) for words in picked])
