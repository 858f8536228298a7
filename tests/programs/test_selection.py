"""Operations that choose among a set, and those built on percentages, products and dates."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.supervision.written import Rejected, read_written

quick = settings(derandomize=True, max_examples=25, deadline=None, database=None)


def check(passage, *questions):
    """Each is a line of a written example, whose program must give its answer."""
    examples = list(read_written("\n".join([f"P {passage}", *(f"Q {q}" for q in questions)])))
    assert [example for example in examples if isinstance(example, Rejected)] == []
    assert len(examples) == len(questions)


@quick
@given(st.lists(st.integers(1, 999), min_size=3, max_size=6, unique=True), st.integers(1, 3))
def test_places_and_extremes_agree_with_sorting(weights, few):
    passage = " ".join(
        f"{{h{i} Box{'ABCDEF'[i]}}} holds {{n{i} {w}}} kg." for i, w in enumerate(weights)
    )
    numbers = f"numbers({' '.join(f'n{i}' for i in range(len(weights)))})"
    heaviest = [i for i, w in enumerate(weights) if w in sorted(weights)[-few:]]
    holders, names = zip(*((f"h{i}", f"Box{'ABCDEF'[i]}") for i in heaviest), strict=True)
    check(
        passage,
        f"First? | first({numbers}) | {weights[0]}",
        f"Second? | second({numbers}) | {weights[1]}",
        f"Last? | last({numbers}) | {weights[-1]}",
        f"The {{k {few}}} lightest? | sum(bottom({numbers}, number(k))) | "
        f"{sum(sorted(weights)[:few])}",
        f"Which {{k {few}}}? | relocate(top({numbers}, number(k)), {' '.join(holders)}) | "
        + " ; ".join(names),
        f"The top {{k 9}}? | sum(top({numbers}, number(k))) | -",
    )


@quick
@given(st.integers(1, 10**6), st.integers(1, 99), st.integers(2, 40))
def test_percentages_and_products_nest_exactly(price, rate, units):
    part = Decimal(price * rate) / 100
    check(
        f"It costs {{p ${price}}}, tax is {{r {rate}%}}, delivery {{f $5}}. We want {{u {units}}}.",
        f"With tax? | plus_percent(number(p), number(r)) | {price + part}",
        f"Less tax? | minus_percent(number(p), number(r)) | {price - part}",
        f"In all? | add(product(number(u), number(p)), number(f)) | {units * price + 5}",
        f"Left of {{b $70}}? | subtract(number(b), product(number(u), number(p))) | "
        f"{70 - units * price}",
    )


@pytest.mark.parametrize(
    ("share", "part", "rest"), [("Two-thirds", 60, "33.33"), ("1/4", 22.5, 75)]
)
def test_a_fraction_is_a_share_of_a_whole(share, part, rest):
    check(
        f"{{a {share}}} of the {{b 90}} delegates agreed.",
        f"How many agreed? | product(number(a), number(b)) | {part}",
        f"What percent did not? | complement(number(a)) | {rest}",
    )


def test_changes_and_durations_are_compared():
    check(
        "Oats rose from {a 40} to {b 55} and rye from {c 90} to {d 95}. The dig ran from "
        "{e 1990} to {f 1993}, and the survey from {g March 2001} to {h May 2003}.",
        "Did {A oats} or {B rye} rise more? | "
        "larger(spread(numbers(a b)), spread(numbers(c d))) | oats",
        "Shorter: {A the dig} or {B the survey}? | "
        "smaller(duration(dates(e f)), duration(dates(g h))) | the survey",
    )


def test_one_period_outlasts_another():
    check(
        "The dig ran from {a 1 March 1990} to {b 1 May 1993}, and the survey from "
        "{c 1 March 2001} to {d 21 March 2002}.",
        "How many years longer? | years_longer(dates(a b), dates(c d)) | 2",
        "How many months shorter? | months_longer(dates(c d), dates(a b)) | 26",
        "How many days longer? | days_longer(dates(a b), dates(c d)) | 772",
        "How many years longer? | years_longer(dates(a b), dates(c)) | -",
    )


def test_events_give_a_scorer_and_a_score():
    check(
        "{a Dee Park} ran for a touchdown, {b Ola} kicked a field goal, and {c Park} scored again.",
        "Who scored most often? | commonest(things(a b c)) | Dee Park",
        "Points? | add(product(count(things(a c)), 7), product(count(things(b)), 3)) | 17",
        "Who punted most? | commonest(things()) | -",
    )


@quick
@given(st.lists(st.integers(1, 999), min_size=5, max_size=8, unique=True), st.integers(4, 5))
def test_the_nth_agrees_with_sorting(weights, place):
    passage = " ".join(f"A box holds {{n{i} {w}}} kg." for i, w in enumerate(weights))
    operands = f"numbers({' '.join(f'n{i}' for i in range(len(weights)))}), number(p)"
    check(
        passage,
        f"What is the {{p {place}th}} heaviest? | nth_max({operands}) | {sorted(weights)[-place]}",
        f"And the {{p {place}th}} lightest? | nth_min({operands}) | {sorted(weights)[place - 1]}",
    )


@pytest.mark.parametrize("place", ["fourth", "0", "1.5"])
def test_a_place_that_no_member_has_declines(place):
    check(
        "They hold {a 4} and {b 9} kg.",
        f"Which is number {{p {place}}} by weight? | nth_max(numbers(a b), number(p)) | -",
    )


def test_one_column_is_read_in_the_rows_that_another_keeps():
    check(
        "<<<\n| Site | Opened | Staff | Cost |\n|---|---|---|---|\n"
        "| Ely | 3 May 2019 | 14 | 410 |\n"
        "| Rye | 9 June 2021 | 9 | 300 |\n| Hull | 1 July 2022 | 30 | 120 |\n>>>",
        'Cost with over 10 staff? | sum(alongside(above(column("Staff"), "over {10}"), '
        'column("Cost"))) | 530',
        'Staff of the newest? | sum(alongside(latest(column("Opened")), column("Staff"))) | 30',
        'Where did each head cost most? | relocate(max(ratio(column("Cost"), column("Staff"))), '
        '"Rye") | Rye',
    )
