"""Takes an operand out, for a question to decline."""

from collections.abc import Iterator
from dataclasses import replace

from ...mentions import Extent
from ...programs.grammar import parse
from ...programs.lessons import Grounding, Lesson, MentionPick
from ...text.case import Case
from .. import cues
from ..affinity import affinity_of
from ..splicing import spliced
from .certainty import case_of, result_of, sure_grounding


def without_operand(lesson: Lesson) -> Lesson | None:
    """A question to decline: the only sentence that tells of one operand is gone."""
    case, best = case_of(lesson), sure_grounding(lesson)
    if not best or not result_of(lesson) or len(case.sentences) < 3:
        return None
    for slot, sentence in _removable(lesson, case, best):
        picks = (*best.picks[:slot], MentionPick(), *best.picks[slot + 1 :])
        if sentence.start:
            gone = Extent(case.sentences[case.sentence_of(sentence) - 1].end, sentence.end)
        else:
            gone = Extent(0, case.sentences[1].start)
        nulled = replace(lesson, groundings=(Grounding(best.program, picks),), reading=())
        # The splice fails if the sentence holds a pick of another leaf.
        new = spliced(nulled, [(gone, "")])
        if new and result_of(new) is None:
            return new
    return None


def _removable(lesson: Lesson, case: Case, best: Grounding) -> Iterator[tuple[int, Extent]]:
    """Leaves, with their sentences, whose value and description the rest of the passage lacks."""
    leaves, terms = parse(best.program).leaves, affinity_of(case).terms
    if len(leaves) < 2 or cues.ranks(case.asked):
        return
    for slot, (leaf, pick, words) in enumerate(zip(leaves, best.picks, lesson.slots, strict=False)):
        if leaf not in ("number", "date") or not words or not isinstance(pick, MentionPick):
            continue
        mentions = case.numbers if leaf == "number" else case.dates
        mention = mentions[pick.chosen[0]]
        sentence = case.sentences[case.sentence_of(mention)]
        rest = [other for other in case.sentences[:-1] if other != sentence]
        others = [terms(other) for other in lesson.slots if other and other != words]
        own = terms(words).difference(*others)
        told_here = 2 * len(own & terms(sentence)) > len(own)
        told_elsewhere = any(own & terms(other) for other in rest)
        repeated = case.text.count(mention.of(case.text)) > 1
        if case.passage.holds(mention) and told_here and not told_elsewhere and not repeated:
            yield slot, sentence
