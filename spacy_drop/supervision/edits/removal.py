"""Takes an operand out, for a question to decline."""

from collections.abc import Iterator
from dataclasses import replace

from ...mentions import Extent
from ...programs.trees import parse
from ...examples import Grounding, TrainingExample, MentionPick
from ...problems.problem import Problem
from .. import cues
from ..affinity import affinity_of
from ..splicing import spliced
from .certainty import problem_of, result_of, sure_grounding


def without_operand(example: TrainingExample) -> TrainingExample | None:
    """A question to decline: the only sentence that tells of one operand is gone."""
    problem, best = problem_of(example), sure_grounding(example)
    if not best or not result_of(example) or len(problem.sentences) < 3:
        return None
    for slot, sentence in _removable(example, problem, best):
        picks = (*best.picks[:slot], MentionPick(), *best.picks[slot + 1 :])
        if sentence.start:
            gone = Extent(problem.sentences[problem.sentence_of(sentence) - 1].end, sentence.end)
        else:
            gone = Extent(0, problem.sentences[1].start)
        nulled = replace(example, groundings=(Grounding(best.program, picks),), reading=())
        # The splice fails if the sentence holds a pick of another leaf.
        new = spliced(nulled, [(gone, "")])
        if new and result_of(new) is None:
            return new
    return None


def _removable(
    example: TrainingExample, problem: Problem, best: Grounding
) -> Iterator[tuple[int, Extent]]:
    """Leaves, with their sentences, whose value and description the rest of the passage lacks."""
    leaves, terms = parse(best.program).leaves, affinity_of(problem).terms
    if len(leaves) < 2 or cues.ranks(problem.asked):
        return
    for slot, (leaf, pick, words) in enumerate(
        zip(leaves, best.picks, example.slots, strict=False)
    ):
        if leaf not in ("number", "date") or not words or not isinstance(pick, MentionPick):
            continue
        mentions = problem.numbers if leaf == "number" else problem.dates
        mention = mentions[pick.chosen[0]]
        sentence = problem.sentences[problem.sentence_of(mention)]
        rest = [other for other in problem.sentences[:-1] if other != sentence]
        others = [terms(other) for other in example.slots if other and other != words]
        own = terms(words).difference(*others)
        told_here = 2 * len(own & terms(sentence)) > len(own)
        told_elsewhere = any(own & terms(other) for other in rest)
        repeated = problem.text.count(mention.of(problem.text)) > 1
        if problem.passage.holds(mention) and told_here and not told_elsewhere and not repeated:
            yield slot, sentence
