"""Which columns a merged header covers, when only one of its cells has the text."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_drop.document.headers import Texts, is_unit_row


def spread_headers(
    rows: Sequence[Texts], first: int, width: int
) -> dict[int, list[tuple[int, int]]]:
    """For each column, the row and column of each header above it. Values start at `first`."""
    above: dict[int, list[tuple[int, int]]] = {column: [] for column in range(width)}
    edges = {min(first, width), width}
    for number, row in enumerate(rows):
        below, units = rows[number + 1 :], is_unit_row(row)
        owners = {column: column for column in row}
        for start, end in pairwise(sorted(edges)):
            places = [column for column in range(start, end) if column in row]
            if places and units and (len(places) == 1 or places[0] == start):
                groups = [range(*pair) for pair in pairwise([start, *places[1:], end])]
            elif places and (below or (len(places) == 1 and number and len(row) == 1)):
                groups = _groups(places, range(start, end), below)
            else:
                continue
            for place, columns in zip(places, groups, strict=True):
                owners.update(dict.fromkeys(columns, place))
                if len(places) > 1 and len(columns) > 1:
                    edges.update((columns.start, columns.stop))
        for column, owner in owners.items():
            above[column].append((number, owner))
    return above


def _groups(places: list[int], columns: range, below: Sequence[Texts]) -> list[range]:
    """A run of columns for each header."""
    # Headers below that repeat, as in "2019 2018 2019 2018", show where each group starts.
    for row in below:
        named = [column for column in columns if column in row]
        for opening in named[:2]:
            starts = [column for column in named if row[column] == row[opening]]
            groups = [range(*pair) for pair in pairwise([*starts, columns.stop])]
            if len(groups) == len(places) > 1 and all(map(range.__contains__, groups, places)):
                return groups
    # Otherwise each text is as far from the left of its columns as the first is.
    start = places[0]
    while start > columns.start and (not below or _is_under(start - 1, below)):
        start -= 1
    lead = places[0] - start
    later = [max(before + 1, place - lead) for before, place in pairwise(places)]
    return [range(*pair) for pair in pairwise([start, *later, columns.stop])]


def _is_under(column: int, below: Sequence[Texts]) -> bool:
    names = [row[column].lower() for row in below if column in row]
    return bool(names) and names[0] not in ("note", "notes")
