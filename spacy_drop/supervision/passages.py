"""The real passages of the data folder, which several sources ask new questions about."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ..datasets import Item, read_items, read_json


def drop_passages(data: Path, *, football: bool) -> Iterator[list[Item]]:
    """Each passage's questions, for DROP's football reports or for its other passages."""
    for name, items in groupby(read_items(data / "train.json"), lambda item: item.passage_id):
        if name.startswith("nfl") == football:
            yield list(items)


def named_passages(data: Path) -> dict[str, str]:
    """By id, the passages that may be trained on."""
    drop, prose = data / "train.json", data / "prose.jsonl"
    named = {item.passage_id: item.passage for item in read_items(drop)} if drop.exists() else {}
    return named | ({row["id"]: row["text"] for row in read_json(prose)} if prose.exists() else {})
