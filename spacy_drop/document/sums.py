"""Rows that add up the rows above them, whatever they are called."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from spacy_drop.document.headers import Texts

_POSITIVE = re.compile(r"[A-Z]{0,3}[$€£¥₹]? ?(\d[\d,.]{0,20})")
_FEWEST_COLUMNS = 2
_LEAST_SUM = 20
"""Smaller numbers add up by chance."""


def summing_rows(rows: Sequence[Texts], headers: set[int]) -> Iterator[int]:
    """Most of such a row's amounts are the sums of those since the last header or section."""
    sums: Counter[int] = Counter()
    addends: Counter[int] = Counter()
    for number, row in enumerate(rows):
        found = ((column, _POSITIVE.fullmatch(text)) for column, text in row.items() if column)
        # The decimal point can go, since a column keeps to one number of places.
        amounts = {at: int(re.sub("[,.]", "", match[1])) for at, match in found if match}
        met = sum(n == sums[at] >= _LEAST_SUM and addends[at] > 1 for at, n in amounts.items())
        is_sum = met >= _FEWEST_COLUMNS and 2 * met > len(amounts)
        if is_sum:
            yield number
        if is_sum or number in headers or len(row) == 1:
            sums, addends = Counter(), Counter()
        else:
            sums.update(amounts)
            addends.update(at for at, amount in amounts.items() if amount)
