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
    paths, prose = (data / "train.json", data / "tatqa_train.json"), data / "prose.jsonl"
    items = (item for path in paths if path.exists() for item in read_items(path))
    named = {item.passage_id: item.passage for item in items}
    return named | ({row["id"]: row["text"] for row in read_json(prose)} if prose.exists() else {})
