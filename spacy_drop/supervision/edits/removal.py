"""Takes an operand out, for a question to decline."""

from collections.abc import Iterator
from dataclasses import replace

from ...examples import Grounding, Pick, TrainingExample
from ...mentions import Extent
from .. import cues
from ..drop.affinity import affinity_of
from .certainty import result_of, sure_grounding
from .splicing import spliced

_MOST_REMOVED = 3
"""With more sentences about it, the words are the passage's topic, and describe no one operand."""


def without_operand(example: TrainingExample) -> TrainingExample | None:
    """A question to decline: the sentences that tell of one operand are gone."""
    problem, best = example.problem, sure_grounding(example)
    if not best or not result_of(example):
        return None
    for slot, words, sentences in _removable(example, best):
        picks = (*best.picks[:slot], Pick(), *best.picks[slot + 1 :])
        groundings = (Grounding(best.program, picks),)
        declined = replace(example, groundings=groundings, reading=(), unmatched=(words,))
        starts = [sentence.start for sentence in problem.sentences]
        kept = max(set(range(len(starts) - 1)) - set(sentences))
        gone = [Extent(starts[index], starts[index + 1]) for index in sentences if index < kept]
        gone.append(Extent(problem.sentences[kept].end, problem.passage.end))
        # The splice fails if a sentence holds a pick of another leaf.
        if new := spliced(declined, [(extent, "") for extent in gone]):
            return new
    return None


def _removable(
    example: TrainingExample, best: Grounding
) -> Iterator[tuple[int, Extent, list[int]]]:
    """Leaves, with their words and every sentence that has their value or their description."""
    problem = example.problem
    leaves, terms = best.tree.leaves, affinity_of(problem).terms
    if len(leaves) < 2 or cues.ranks(problem.asked):
        return
    for slot, (leaf, pick, words) in enumerate(
        zip(leaves, best.picks, example.slots, strict=False)
    ):
        if leaf not in ("number", "date") or not words:
            continue
        mention = pick.chosen[0]
        value = mention.of(problem.text)
        others = [terms(other) for other in example.slots if other and other != words]
        own = terms(words).difference(*others)
        told_here = 2 * len(own & terms(problem.sentences[problem.sentence_of(mention)])) > len(own)
        if not told_here or not problem.passage.holds(mention) or value in problem.asked:
            continue
        telling = [
            index
            for index, sentence in enumerate(problem.sentences[:-1])
            if own & terms(sentence) or value in sentence.of(problem.text)
        ]
        if len(telling) <= _MOST_REMOVED and len(telling) < len(problem.sentences) - 1:
            yield slot, words, telling
