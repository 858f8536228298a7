from itertools import product

from spacy_drop.text.case import read_case
from spacy_drop.text.focus import focused

PROSE = "\n".join(
    ["Owls hunt at dusk in the woods along the river, and a pair may take 1,200 voles."] * 30
)


def amounts(question, passage, chances=None):
    """Without `chances`, the first sentence is the likeliest, and none is ruled out."""
    case = read_case(question, passage)
    chances = chances or [1.0] + [0.55] * (len(case.sentences) - 2)
    return [m.value for m in focused(case, chances).numbers]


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
    passage, chances = f"{' '.join(lines)}\n{PROSE}", [0.1] * 7 + [0.9] + [0.1] * 72
    assert amounts("How much was spent in total?", passage, chances) == [100] * 50


def test_an_unlikely_sentence_is_left_out_though_it_has_a_word_of_the_question():
    passage = f"The van did 576 km.\n{PROSE}\nThey drive 90 sheep to market."
    assert amounts("How far did she drive?", passage, [0.9] + [0.001] * 31) == [576]


def test_of_two_likely_sentences_the_one_on_the_topic_is_kept():
    passage = f"Ferries took 31 days.\n{PROSE}\nThe van did 576 km."
    assert amounts("How far did the van go?", passage, [0.9] + [0.001] * 30 + [0.7]) == [576]


def test_the_short_lines_of_a_list_stay_with_their_heading():
    passage = f"{PROSE}\nEngines built, by plant:\nNorth 12\nSouth 30\nEast 7\nWest 9\n{PROSE}"
    assert amounts("How many engines were built?", passage, [0.1] * 30 + [0.9] + [0.1] * 34) == [
        12,
        30,
        7,
        9,
    ]


def test_a_sure_place_goes_to_the_likeliest_sentence_though_it_is_off_the_topic():
    case = read_case("What is left?", f"We used 73%.\n{PROSE}\nHe left in 1990.")
    chances = [0.7] + [0.001] * 30 + [0.6]
    assert 73 not in [m.value for m in focused(case, chances).numbers]
    assert 73 in [m.value for m in focused(case, chances, sure_places=1).numbers]
