"""The words for operations that have no sign, where their names would not read well."""

from .operations import OPERATIONS

_WORDS = {
    "mean": "average of {0}",
    "spread": "range of {0}",
    "commonest": "most frequent of {0}",
    "max": "largest of {0}",
    "min": "smallest of {0}",
    "second_max": "second largest of {0}",
    "second_min": "second smallest of {0}",
    "third_max": "third largest of {0}",
    "third_min": "third smallest of {0}",
    "nth_max": "number {1} from the top of {0}",
    "nth_min": "number {1} from the bottom of {0}",
    "top": "largest {1} of {0}",
    "bottom": "smallest {1} of {0}",
    "above": "{0} above {1}",
    "below": "{0} below {1}",
    "at_least": "{0} at or above {1}",
    "at_most": "{0} at or below {1}",
    "between": "{0} between {1} and {2}",
    "dated_after": "{0} after {1}",
    "dated_before": "{0} before {1}",
    "alongside": "{1} in the rows of {0}",
    "round_up": "{0} rounded up",
    "round_down": "{0} rounded down",
    "age": "full years between {0} and {1}",
    "duration": "time from first to last of {0}",
    "told_earlier": "first told of {0} and {1}",
    "told_later": "last told of {0} and {1}",
    "confirms": "“{0}”",
    "denies": "“{0}”",
}
for _unit in ("years", "months", "weeks", "days"):
    _WORDS[f"{_unit}_between"] = f"{_unit} between {{0}} and {{1}}"
    _WORDS[f"{_unit}_spanned"] = f"{_unit} between {{0}} and {{1}} inclusive"
    _WORDS[f"{_unit}_longer"] = "difference in length of {0} and {1}"


def notation_of(name: str, operands: int) -> str:
    """The operation's own notation, or its words, or else as in "median of {0}"."""
    known = OPERATIONS.get(name)  # A user's template is not among them, but may share a name.
    if known and len(known.takes) == operands and (own := known.notation or _WORDS.get(name)):
        return own
    slots = " and ".join(f"{{{place}}}" for place in range(operands))
    return f"{name.replace('_', ' ')} of {slots}"
