"""DROP's prediction format, `{id: answer}`, which has no room for steps or errors."""

import json
from collections.abc import Iterable
from pathlib import Path

from ..inputs import parse_json
from .resuming import Finished
from .rows import Row


class DropPredictions:
    def details_name(self, output: Path) -> str:
        return f"{output.stem}.details.jsonl"

    def render(self, finished: Iterable[Finished]) -> bytes:
        predictions: dict[str, list[str] | str] = {}
        for done in finished:
            predictions.setdefault(_key(done.row), done.results["parts"] or "")
        return f"{json.dumps(predictions, indent=1)}\n".encode()

    def loses_nothing(self, old: bytes, new: bytes) -> bool:
        try:
            answers = parse_json(old.decode() or "{}")
        except ValueError:
            return False
        return isinstance(answers, dict) and answers.items() <= json.loads(new).items()


def check_ids(rows: Iterable[Row]) -> list[str]:
    """Refuse an id that two questions share, unless it is as in DROP's official dev file.

    That repeats an id within one passage. The result is a note on each such repeat.
    """
    firsts: dict[str, tuple[str, int, int]] = {}
    notes = []
    for row in rows:
        passage, question = hash(row.passage), hash(row.question)
        place, *asked = firsts.setdefault(_key(row), (row.place, passage, question))
        if asked == [passage, question]:
            continue
        shared = f"{place} and {row.place} share the id {_key(row)!r}"
        if asked[0] != passage or "passage_id" not in row.fields:
            raise ValueError(
                f"DROP's format has one answer an id, and {shared}. "
                "Name another column with --id-column, or write JSONL or CSV."
            )
        notes.append(f"Since {shared}, the second's answer is only in the details.")
    return notes


def _key(row: Row) -> str:
    return row.id or row.place
