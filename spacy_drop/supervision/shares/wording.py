"""How crowd workers word questions about a list. `(a|b)` is a choice, and `<name>` a blank."""

import random
import re

GROUPS = {
    "age": ("age group", "age group", "age range", "age bracket", "group"),
    "race": ("racial group", "racial group", "race", "group", "ethnic group"),
    "ancestry": ("ancestral group", "ancestral group", "ancestry", "ancestry group", "group"),
    "language": ("language", "language", "language group"),
    "religion": ("religion", "religious group", "group"),
    "household": ("household type", "household group", "household category"),
    "headcount": ("group",),
    "other": ("group",),
}
HIGH = "(largest|largest|biggest|most common|most populous)"
LOW = "(smallest|smallest|least common)"
LIMITS = {
    "above": "(more than|over|larger than|above|greater than|higher than) <limit>",
    "below": "(less than|under|smaller than|below|lower than) <limit>",
    "at_least": "(at least <limit>|<limit> or more|no less than <limit>)",
    "at_most": "(at most <limit>|<limit> or less|no more than <limit>)",
    "between": "between <limit> and <upper>",
}
_WHICH = "(Which|Which|Which|What)"
_PERCENT = "(How many percent|How many percent|How many in percent|What percentage)"
_OF_ALL = "(| of <people>| of the <people>| from the census)"
_MORE_PERCENT = "How many (<more> percent|percent <more>|percentage points <more>)"

RANK = (
    f"{_WHICH} {{A <group>}} (is|was) the <rank>?",
    f"{_WHICH} (is|was) the <rank> {{A <group>}}(| listed| according to the census)?",
    f"{_WHICH} {{A <group>}} (had|has) the <most> <people>?",
    f"{_WHICH} {{A <group>}} (made up|had|accounted for) the <size> (percentage|share|part) of "
    "the <whole>?",
    "Of the {A <groups>} listed, which (one |)(is|was) the <rank>?",
)
RANKED_NUMBER = (
    f"{_PERCENT} (of the <whole> |)(were|was) in the {{A <rank> <group>}}?",
    f"{_PERCENT} (of the <whole> |)did the {{A <rank> <group>}} make up?",
)
KEPT = (
    f"{_WHICH} {{A <groups>}} (are|were|were each) {{B <condition>}}?",
    f"{_WHICH} {{A <groups>}} (each |)(made up|accounted for) {{B <condition>}} of the <whole>?",
    "Which {A <groups>} in percent are {B <condition>}?",
)
KEPT_COUNTED = (
    "How many {A <groups>} (each |)(made up|accounted for) {B <condition>} of the <whole>?",
    "How many (of the |different |){A <groups>} (are|were) {B <condition>}?",
)
KEPT_HEADS = ("Which {A <groups>} (are|were|numbered|have) {B <condition>}(| in size)?",)
FEW = (
    f"{_WHICH} (are|were) the {{B <few>}} <rank> {{A <groups>}}?",
    f"{_WHICH} {{B <few>}} {{A <groups>}} (are|were) the <rank>?",
    "Which {B <few>} {A <groups>} had the <most> <people>?",
)
FEW_ADDED = (f"{_PERCENT} did the {{B <few>}} <rank> {{A <groups>}} make up (combined|together)?",)
CHOICE = (
    "Which <group> (is|was) <larger>(:|,) {A <a>} or {B <b>}?",
    "Which group (from the census |)is <larger>: {A <a>} or {B <b>}?",
    "Which <group> (had|made up) a <larger> (percentage|share) of the <whole>, {A <a>} or {B <b>}?",
)
CHOICE_OF_PEOPLE = (
    "Were there <more> <people> (who|that) <verb> <a_link>{A <a>} or <b_link>{B <b>}?",
)
CHOICE_HEADS = (
    "Which group is <larger>(| according to the census): {A <a>} or {B <b>}?",
    "(Were|Are) there <more> {A <a>} or {B <b>}(| in the census)?",
)
GAP = (
    f"{_MORE_PERCENT} of (the |)<people> {{A <a_is>}} (than|compared to) {{B <b_too>}}?",
    "How many <more> <people> {A <a_is>} than {B <b_too>}, in (percent|percentage)?",
    "(What is|How many percent is) the difference between <people> who {A <a_is>} and those who "
    "{B <b_is>}?",
)
GAP_COUNTS = ("How many <more> <people> {A <a_is>} (than|compared to) {B <b_too>}?",)
GAP_HEADS = ("How many <more> {A <a>} (are|were) there (than|than|compared to) {B <b>}?",)
GAP_OF_RANKS = (
    "How many (percent|percentage points) (larger|bigger|higher) (is|was) the {A <rank> <group>} "
    "(than|compared to) the {B <other>}?",
    "(What is|How many percent is) the difference between the {A <rank>} and the "
    "{B <other> <group>}?",
)
SHARE = (f"{_PERCENT}{_OF_ALL} {{A <a_is>}}<together>?",)
COUNT = ("How many <people> {A <a_is>}<together>?",)
REST = (f"{_PERCENT}{_OF_ALL} <are_not> {{A <a>}}?",)
PART = ("How many {B <people>} {A <a_is>}(|, in actual numbers|, as a number)?",)

_CHOICE = re.compile(r"\(([^()]*)\)")


def worded(template: str, rng: random.Random, **blanks: str) -> str:
    """Blanks may hold blanks and choices of their own."""
    while (filled := re.sub(r"<(\w+)>", lambda m: blanks[m[1]], template)) != template:
        template = filled
    while _CHOICE.search(template):
        template = _CHOICE.sub(lambda m: rng.choice(m[1].split("|")), template)
    return template


def plural(group: str) -> str:
    return f"{group[:-1]}ies" if group.endswith("y") else f"{group}s"


def rank_blanks(rank: str) -> dict[str, str]:
    """The ways to say a rank such as `second_max`."""
    place, _, end = rank.rpartition("_")
    place = place and f"{place} "
    if end == "max":
        words = HIGH, "most", "(largest|highest|biggest)"
    else:
        words = LOW, "(fewest|least)", "(smallest|lowest)"
    return {key: place + word for key, word in zip(("rank", "most", "size"), words, strict=True)}
