import pytest

from spacy_drop.problems.matching import match_words, terms
from spacy_drop.problems.problem import read_problem


def repeated(question, passage):
    problem = read_problem(question, passage)
    flags = match_words(problem).alike.any(1)
    return [word.of(problem.text) for word, flag in zip(problem.words, flags, strict=False) if flag]


@pytest.mark.parametrize(
    ("question", "passage", "expected"),
    [
        ("How many pallets were shipped?", "It ships a pallet to the depot.", "ships pallet"),
        ("What was admin?", "Administrative expenses fell.", "Administrative"),
        ("What was R&D?", "Research and development fell.", "Research development"),
        ("What were earnings per share?", "EPS rose.", "EPS"),
        ("How many FTEs?", "It has full-time equivalents.", "full time equivalents"),
        ("Sales in Sept?", "September was slow.", "September"),
        ("What of the third quarter?", "Q3 was slow.", "Q 3"),
        ("What of fiscal 2024?", "FY24 was slow.", "FY 24"),
        ("What is the average quantity?", "Avg qty fell.", "Avg qty"),
        ("What was capex?", "Capital expenditures fell.", "Capital expenditures"),
        ("What were sales?", "Revenue fell.", "Revenue"),
        ("What were sales?", "Revenue and sales fell.", "sales"),
        ("What was the bottom line?", "Net income fell, as did income tax.", "Net income"),
        ("And in Q3?", "It ended on September 30 or June 30.", "September 30"),
        ("What was it in May?", "It may be that of the year.", ""),
        ("Which car?", "The cart and the cargo left.", ""),
    ],
)
def test_the_words_that_repeat_the_question(question, passage, expected):
    assert repeated(question, passage) == expected.split()


def test_terms_are_the_same_for_two_spellings():
    assert terms("the 2nd of Jan, 1,200 crates") == terms("second January 1200 crate")


@pytest.mark.parametrize("question", ["?", "A & B?", "& İİİ ß?", "ABC DEF?"])
def test_odd_words_give_a_row_for_each_word_of_the_passage(question):
    problem = read_problem(question, "İstanbul & a - b, İzmir İnegöl ß &")
    matches = match_words(problem)
    assert matches.alike.shape == (matches.passage, len(problem.words) - matches.passage)
