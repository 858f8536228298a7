"""Which columns a merged header covers, when only one of its cells has the text."""

from collections.abc import Sequence
from itertools import pairwise


def spread_headers(
    rows: Sequence[dict[int, str]], width: int, first: int
) -> dict[int, list[tuple[int, int]]]:
    """For each column, the row and column of each header above it. Values start at `first`."""
    above: dict[int, list[tuple[int, int]]] = {column: [] for column in range(width)}
    edges = {first, width}
    for number, row in enumerate(rows):
        below = rows[number + 1 :]
        owners = {column: column for column in row}
        for start, end in pairwise(sorted(edges)):
            places = [column for column in range(start, end) if column in row]
            if places and (below or (len(places) == 1 and number)):
                for place, columns in _groups(places, range(start, end), below):
                    owners.update(dict.fromkeys(columns, place))
                    if len(places) > 1 and len(columns) > 1:
                        edges.update((columns.start, columns.stop))
        for column, owner in owners.items():
            above[column].append((number, owner))
    return above


def _groups(
    places: list[int], columns: range, below: Sequence[dict[int, str]]
) -> list[tuple[int, range]]:
    """A run of columns for each header."""
    if len(places) == len(columns):
        return [(place, range(place, place + 1)) for place in places]
    # Headers below that repeat, as in "2019 2018 2019 2018", show where each group starts.
    for row in below:
        named = [column for column in columns if column in row]
        for opening in named[:2]:
            starts = [column for column in named if row[column] == row[opening]]
            groups = [range(*pair) for pair in pairwise([*starts, columns.stop])]
            if len(groups) == len(places) > 1 and all(map(range.__contains__, groups, places)):
                return list(zip(places, groups, strict=True))
    # Otherwise the text is at the left of its columns, or in the middle of those of the first.
    start = places[0]
    while start > columns.start and (not below or any(start - 1 in row for row in below)):
        start -= 1
    lead = places[0] - start
    later = [max(before + 1, place - lead) for before, place in pairwise(places)]
    groups = [range(*pair) for pair in pairwise([start, *later, columns.stop])]
    return list(zip(places, groups, strict=True))
