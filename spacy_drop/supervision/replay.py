"""Runs a grounding on its own picks, to check a label."""

from ..mentions import Extent
from ..programs.grammar import parse
from ..programs.interpreter import run
from ..programs.lessons import Grounding, MentionPick, Pick
from ..programs.values import Moment, Phrase, Quantity, Several, Value
from ..text.case import Case


def replay(grounding: Grounding, case: Case, pointers: tuple[Extent, ...] = ()) -> Value | None:
    """The result, or None if it declines. An open pick takes the first of what it allows."""

    def pick(leaf: str, slot: int, anchor: Extent | None) -> list[tuple[float, Value | None]]:
        return [(1.0, _picked(leaf, grounding.picks[slot], anchor, case))]

    options = (pointers[0], pointers[1]) if pointers else None
    outcomes = run(parse(grounding.program), pick, case, options)
    return outcomes[0].value if outcomes else None


def _picked(leaf: str, pick: Pick, anchor: Extent | None, case: Case) -> Value | None:
    values: list[Value]
    if isinstance(pick, MentionPick):
        indices = sorted(pick.chosen + pick.pool[: pick.drawn])
        if leaf.startswith("date"):
            values = [Moment.of(case.dates[i], case.text) for i in indices]
        else:
            values = [Quantity.of(case.numbers[i]) for i in indices]
    elif anchor:
        held = zip(pick.groups, pick.anchors, strict=True)
        values = [Phrase.of(group[0], case.text) for group, at in held if at.overlaps(anchor)]
    else:
        spans = [group[0] for group in pick.groups] + list((pick.pool or case.words)[: pick.drawn])
        values = [Phrase.of(span, case.text) for span in spans]
    if leaf.endswith("s"):
        return Several(tuple(values))
    return values[0] if values else None
