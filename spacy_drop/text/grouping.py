"""A space as the thousands separator: "12 450 residents", but not "in week 12 450 fans came"."""

import re

from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.separators import standardise_separators
from spacy_drop.text.unit_table import MONEY_SIGN
from spacy_drop.text.words import STOP_WORDS, is_plural, word_set

_SPACED = re.compile(
    r"[1-9](?<![\w.,:/].)(?<![0-9][ –-].)[0-9]{0,2}(?: [0-9]{3}){1,4}(?![\w%/–-]|[ ,][0-9])"
)
_COMMA_GROUPED = re.compile(r"[0-9],[0-9]{3}\b")
_SET_OFF = re.compile(rf"(?:{MONEY_SIGN}|\|) ?\(?\Z")
_WORD_BEFORE = re.compile(r"([^\W\d]+)\.? \Z")
_LEADS = STOP_WORDS - {"may", "no"} | word_set("""
    approximately almost nearly roughly sold built made lost won held sent took paid spent cost drew
    left saw least
""")
_LABELS = word_set("aged ranked seeded week day page year round")
_REACH = 24
_HABIT = 3
"""With so many sure cases, only a label such as "week" keeps two groups apart."""


def join_digit_groups(written: str) -> str:
    """The text, at the same offsets, with standard separators where digits are surely grouped."""
    text = standardise_separators(written)
    # A writer who groups with commas means two numbers by "2 500".
    matches = [match for match in _SPACED.finditer(text) if _may_be_one(text, match)]
    if matches and _COMMA_GROUPED.search(written):
        matches = [match for match in matches if _is_set_off(text, match)]
    # One sure case shows the writer's habit, and settles the rest.
    sure = sum(_is_sure(text, match) for match in matches)
    if not sure:
        return text
    if sure >= _HABIT and not _COMMA_GROUPED.search(written):
        matches = [match for match in _SPACED.finditer(text) if _may_be_one(text, match, True)]
    characters = list(text)
    for match in matches:
        characters[match.start() : match.end()] = match[0].replace(" ", ",")
    return "".join(characters)


def _is_sure(text: str, match: re.Match[str]) -> bool:
    several = match[0].count(" ") > 1
    return (
        " 0" in match[0] or several or counts_things(text, match.end()) or _is_set_off(text, match)
    )


def _is_set_off(text: str, match: re.Match[str]) -> bool:
    """Whether it has a currency or a cell to itself."""
    return _SET_OFF.search(text, max(0, match.start() - _REACH), match.start()) is not None


def _may_be_one(text: str, match: re.Match[str], habitual: bool = False) -> bool:
    if _is_set_off(text, match) or (match[0][1] == " " and match[0].count(" ") > 1):
        return True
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
    if habitual and before[1].islower() and word not in _LABELS:
        return True
    return word in _LEADS or (word.endswith("ed") and word not in _LABELS)
