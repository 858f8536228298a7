import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.chunks import stitch

HEADER = "| Depot | Pallets |\n|---|---|\n"
ROWS = [f"| Depot {n} | {n * 37} |\n" for n in range(12)]


def document(rng):
    words = ["the", "depot", "shipped", "pallets", "in", "June", "and", "cost"]
    numbers = iter(rng.sample(range(100, 9999), 400))
    blocks = []
    for _ in range(rng.randint(2, 8)):
        if rng.random() < 0.5:
            blocks.append(" ".join(f"{rng.choice(words)} {next(numbers)}" for _ in range(20)) + ".")
        else:
            rows = (f"| {rng.choice(words)} | {next(numbers)} |" for _ in range(8))
            blocks.append(f"## Site {next(numbers)}\n\n{HEADER}" + "\n".join(rows))
    return "\n\n".join(blocks)


def by_characters(text, rng):
    size = rng.randint(90, 300)
    return [text[at : at + size] for at in range(0, len(text), size - rng.randint(60, 85))]


def by_words(text, rng):
    words, size = text.split(" "), rng.randint(25, 60)
    return [" ".join(words[at : at + size]) for at in range(0, len(words), size - 18)]


def with_extras(text, rng):
    starts = rng.sample(range(len(text)), 5)
    chunks = by_characters(text, rng)
    return chunks + rng.sample(chunks, 2) + [text[at : at + rng.randint(70, 200)] for at in starts]


@pytest.mark.parametrize("cut", [by_characters, by_words, with_extras])
def test_a_document_that_is_cut_and_shuffled_comes_back(cut):
    for seed in range(60):
        rng = random.Random(seed)
        text = document(rng)
        chunks = cut(text, rng)
        rng.shuffle(chunks)
        stitched = stitch(chunks)
        assert stitched.text == text, seed
        assert "".join(text[start:end] for start, end, _ in stitched.sources) == text
        assert all(text[start:end] in chunks[key] for start, end, key in stitched.sources)


def test_white_space_may_differ():
    rng = random.Random(0)
    text = document(rng)
    chunks = [rng.choice([" ", "\r\n", "  "]).join(c.split()) for c in by_characters(text, rng)]
    assert stitch(chunks).text.split() == text.split()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(
        st.lists(st.sampled_from(["abc", "12345 ", "\n", " ", *HEADER.splitlines(True)])).map(
            "".join
        )
    ),
    st.randoms(),
)
def test_order_changes_nothing_and_no_word_is_lost(chunks, rng):
    stitched = stitch(chunks)
    assert stitch(rng.sample(chunks, len(chunks))).text == stitched.text
    assert all(stitched.text[start:end] in chunks[key] for start, end, key in stitched.sources)
    assert all(word in "".join(stitched.text.split()) for word in " ".join(chunks).split())


@pytest.mark.parametrize("header", [HEADER, "## Depots\n\n" + HEADER, "Depot,Pallets\n"])
def test_a_header_repeated_over_a_continuation_stands_once(header):
    chunks = [header + "".join(ROWS[a:b]) for a, b in [(0, 5), (4, 9), (7, 12), (1, 3)]]
    for order in permutations(chunks):
        assert stitch(order).text == (header + "".join(ROWS)).strip()


def test_one_short_row_is_an_overlap():
    assert stitch(["b,22\nc,33", "a,11\nb,22"]).text == "a,11\nb,22\nc,33"


@pytest.mark.parametrize(
    "chunks",
    [
        [HEADER + ROWS[0] + ROWS[1], HEADER + ROWS[2] + ROWS[3]],
        ["# North\n" + HEADER + ROWS[0] + ROWS[1], "# South\n" + HEADER + ROWS[1] + ROWS[2]],
        ["North\n" + HEADER, HEADER + ROWS[0], HEADER + ROWS[1]],
        [HEADER + ROWS[0] + ROWS[0]],
        ["It opened in 2019", "2019 was a dry year."],
        ["Units sold:\n120", "1200 were returned."],
    ],
)
def test_text_that_merely_recurs_is_kept(chunks):
    assert stitch(chunks).text in {"\n\n".join(map(str.strip, o)) for o in permutations(chunks)}


def test_sources_name_the_keys():
    stitched = stitch(
        {"p. 2": "pallets in June and 367 in July.", "p. 1": "412 pallets in June", 3: " "}
    )
    assert stitched.text == "412 pallets in June and 367 in July."
    assert stitched.sources == ((0, 19, "p. 1"), (19, 36, "p. 2"))


def test_no_chunks_give_no_text():
    assert stitch([]).text == ""


@pytest.mark.parametrize("chunks", ["text", ["text", None]])
def test_what_is_not_chunks_is_refused(chunks):
    with pytest.raises(TypeError, match="Give"):
        stitch(chunks)
