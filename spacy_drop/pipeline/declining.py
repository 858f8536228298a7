"""Says why there is no answer, in the question's own words where it can."""

from ..programs.operations import Type
from ..programs.trees import LEAVES, parse
from .candidates import Candidate, Choice

_NOTHING = "No program gives an answer of the kind asked for."
_LIKELY_UNMATCHED = 0.25
_LACKING = {Type.NUMBER: "gives no figure for", Type.DATE: "gives no date for"}


def reason(decline: Candidate | None, choice: Choice) -> str:
    if decline is None:
        return _NOTHING
    place, leaves = decline.outcome.missing, parse(decline.template).leaves
    if place is None and decline.template != "unanswerable":
        return decline.outcome.declined or _NOTHING
    # A user's template has leaves that the classifier knows nothing of.
    slot = place if place is not None and place < min(len(leaves), len(choice.slots)) else None
    words = choice.slots[slot] if slot is not None else ""
    words = choice.unmatched if choice.unmatched_chance >= _LIKELY_UNMATCHED else words
    if not words:
        return decline.outcome.declined or _NOTHING
    wanted = _types(leaves[slot:] if slot is not None else (), choice)
    return f"The passage {_LACKING.get(wanted, 'does not tell of')} '{words}'."


def doubt(confidence: float, threshold: float, choice: Choice) -> str:
    below = f"The confidence, {confidence:.2f}, is below the threshold of {threshold}."
    if choice.unmatched_chance < _LIKELY_UNMATCHED:
        return below
    return f"The passage may not tell of '{choice.unmatched}'. {below}"


def _types(leaves: tuple[str, ...], choice: Choice) -> Type:
    """What the first of the leaves picks, or else the first of the likeliest program's."""
    leaves = leaves or tuple(leaf for name in choice.chances for leaf in parse(name).leaves)
    return LEAVES[leaves[0]].member if leaves else Type.TEXT
