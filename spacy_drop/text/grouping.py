"""A space as the thousands separator: "12 450 residents", but not "in week 12 450 fans came"."""

import re

from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.words import STOP_WORDS, is_plural, word_set

_SPACED = re.compile(
    r"(?<![\w.,:/–-])(?<![0-9] )[1-9][0-9]{0,2}(?: [0-9]{3}){1,4}(?![\w%/–-]|[ ,][0-9])"
)
_COMMA_GROUPED = re.compile(r"[0-9],[0-9]{3}\b")
_WORD_BEFORE = re.compile(r"([^\W\d]+)\.? \Z")
_LEADS = STOP_WORDS - {"may", "no"} | word_set("""
    approximately almost nearly roughly sold built made lost won held sent took paid spent cost drew
    left saw least
""")
_LABELS = word_set("aged ranked seeded")
_REACH = 24


def join_digit_groups(text: str) -> str:
    """The text, at the same offsets, with a comma for each space that surely groups digits."""
    # A writer who groups with commas means two numbers by "2 500".
    if _COMMA_GROUPED.search(text):
        return text
    matches = [match for match in _SPACED.finditer(text) if _may_be_one(text, match)]
    # One sure case shows the writer's habit, and settles the rest.
    if not any(" 0" in match[0] or counts_things(text, match.end()) for match in matches):
        return text
    characters = list(text)
    for match in matches:
        characters[match.start() : match.end()] = match[0].replace(" ", ",")
    return "".join(characters)


def _may_be_one(text: str, match: re.Match[str]) -> bool:
    unit = known_unit(text, match.end())
    if unit and is_plural(counted_noun(text, unit[1]) or ""):
        return False  # "12 155 mm guns"
    before = _WORD_BEFORE.search(text, max(0, match.start() - _REACH), match.start())
    if before is None:
        return True
    # After a noun, the first group may be its label: "week 12", "March 3", "No. 4".
    word = before[1].lower()
    if "." in before[0]:
        return len(word) > 4 or is_plural(word)
    return word in _LEADS or (word.endswith("ed") and word not in _LABELS)
