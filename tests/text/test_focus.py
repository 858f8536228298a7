from itertools import product

from spacy_drop.text.case import read_case
from spacy_drop.text.focus import focused

PROSE = "\n".join(
    ["Owls hunt at dusk in the woods along the river, and a pair may take 1,200 voles."] * 30
)


def amounts(question, passage, also=()):
    return [m.value for m in focused(read_case(question, passage), also).numbers]


def test_operands_pages_apart_are_kept_and_the_rest_is_not():
    passage = f"The depot shipped 412 pallets in June.\n{PROSE}\nJuly came to 367.\n{PROSE}"
    assert amounts("How many more pallets left the depot in June than in July?", passage) == [
        412,
        367,
    ]


def test_a_part_with_one_word_of_the_question_is_kept():
    passage = f"The depot shipped 412 pallets in June.\n{PROSE}\nIn August it shipped 290.\n{PROSE}"
    assert amounts("How many pallets did the depot ship in total?", passage) == [412, 290]


def test_parts_with_no_word_of_the_question_follow_the_one_that_the_reader_found():
    lines = [f"Branch {a}{b} paid $100 for supplies." for a, b in product("BCDFGHJKLM", "aeiou")]
    assert amounts("How much was spent in total?", f"{' '.join(lines)}\n{PROSE}", [7]) == [100] * 50


def test_the_short_lines_of_a_list_stay_with_their_heading():
    passage = f"{PROSE}\nEngines built, by plant:\nNorth 12\nSouth 30\nEast 7\nWest 9\n{PROSE}"
    assert amounts("How many engines were built?", passage) == [12, 30, 7, 9]
