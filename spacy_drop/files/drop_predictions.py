"""DROP's prediction format, `{id: answer}`.

It cannot be appended to and has no room for steps or errors, so it is made from a JSONL file.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from .resuming import Finished, not_ours
from .rows import Row


def details_path(output: Path) -> Path:
    return output.with_name(f"{output.stem}.details.jsonl")


def draft_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.part")


def check_ids(rows: Iterable[Row]) -> None:
    places: dict[str, str] = {}
    for row in rows:
        if (first := places.setdefault(_key(row), row.place)) != row.place:
            raise ValueError(
                f"DROP's format has one answer an id, and {first} and {row.place} share the id "
                f"{_key(row)!r}. Name another column with --id-column, or write JSONL or CSV."
            )


def check_replaceable(output: Path, finished: Iterable[Finished]) -> None:
    """Refuse an existing file unless all that it holds will be written again."""
    if not output.exists():
        return
    try:
        old = json.loads(output.read_bytes() or b"{}")
    except ValueError:
        old = None
    if not isinstance(old, dict) or not old.items() <= _predictions(finished).items():
        raise not_ours(output, f"{details_path(output).name} does not have its answers")


def write_predictions(output: Path, finished: Iterable[Finished]) -> None:
    draft = draft_path(output)
    draft.write_text(json.dumps(_predictions(finished), indent=1) + "\n", encoding="utf8")
    draft.replace(output)


def _predictions(finished: Iterable[Finished]) -> dict[str, list[str] | str]:
    return {_key(done.row): done.results["parts"] or "" for done in finished}


def _key(row: Row) -> str:
    return row.id or row.place
