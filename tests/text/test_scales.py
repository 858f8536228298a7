import pytest

from spacy_drop.text.scan import scan


def read(text):
    return [(n.value, n.unit) for n in scan(text).numbers if n.kind == "amount"]


@pytest.mark.parametrize(
    "text",
    [
        "It had 6.8m passengers in 2019 and 4.1m in 2020.",
        "It had 6.8m passengers. A year on, the figure was 4.1m.",
        "It fell from 6.8m to 4.1m passengers.",
        "It had 6.8M passengers, against 4.1M.",
    ],
)
def test_m_stays_a_million(text):
    assert read(text) == [(6_800_000, "passengers"), (4_100_000, "passengers")]
    assert [n.of(text).lower() for n in scan(text).numbers if n.unit] == ["6.8m", "4.1m"]


def test_the_end_of_a_range_of_money_is_money():
    assert read("We expect EUR 72m to 78m.") == [(72_000_000, "€"), (78_000_000, "€")]


@pytest.mark.parametrize(
    "rest", ["a 40m bridge", "a pier 40m long", "at a height of 40m", "40 m", "for 900m"]
)
def test_a_length_near_millions_stays_a_length(rest):
    assert read(f"Some 6.8m passengers crossed {rest}.")[1][1] == "metre"


@pytest.mark.parametrize(
    ("heading", "scale", "unit"),
    [
        ("Revenue, in thousands of dollars:", 1000, "$"),
        ("Revenue (in millions):", 10**6, None),
        ("Revenue in £ million:", 10**6, "£"),
        ("Revenue in millions of euros was", 10**6, "€"),
        ("Storage, in million cubic metres:", 10**6, "cubic metre"),
        ("Sales, in thousands of copies, were", 1000, "copies"),
    ],
)
def test_a_heading_scales_the_rest_of_its_sentence(heading, scale, unit):
    text = f"{heading} North 842, South 675. East had 12."
    assert read(text) == [(842 * scale, unit), (675 * scale, unit), (12, None)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Sales (in thousands): $842 in 2019, up 12% at 3 shops", [842_000, 12, 3]),
        ("Sales of 2 firms, in thousands: Zone 3: 842, the rest 1.5 million", [2, 3, 842e3, 15e5]),
        ("Sales (in millions) were 5 and staff (in thousands) 7", [5_000_000, 7000]),
        ("It ended in thousands of deaths: 842 in Tarn alone", [842]),
        ("In thousands of homes, 3 or more share a room", [3]),
        ("In thousands, how many were over 800?", [800]),
    ],
)
def test_what_a_heading_leaves_alone(text, values):
    assert [value for value, _ in read(text)] == values


@pytest.mark.parametrize(
    ("text", "values", "unit"),
    [
        ("Sales were EUR 730 (815) million.", (730 * 10**6, 815 * 10**6), "€"),
        ("Sales were SEK 64m (58).", (64 * 10**6, 58 * 10**6), "SEK"),
        ("The margin was 9 (11)%.", (9, 11), "%"),
        ("The margin was 9 (-2) per cent.", (9, -2), "%"),
        ("Day ticket: £90 (£85)", (90, 85), "£"),
        ("Net income: £90 (£85)", (90, -85), "£"),
    ],
)
def test_an_earlier_figure_in_brackets_shares_the_scale_and_unit(text, values, unit):
    assert read(text) == [(value, unit) for value in values]


def test_a_count_in_brackets_takes_no_scale():
    assert read("Grants came to $4 million (212).")[1] == (212, None)
