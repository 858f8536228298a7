"""A stand-in for DROP's contrast set: `python benchmarks/contrast_set.py TUNE EDITS OUT.jsonl`.

As in Gardner et al. (2020), small edits to questions change their answers. These edits and
their answers are model-written, and no person has checked them. Use them only for measuring.

DROP's text is not committed, so each line of EDITS (`assets/contrast_edits.jsonl`) has a
question's `id`, its `edits` as `[start, end, words]` replacements in the original question, and
an `answer` whose parts are numbers, as strings, or `[start, end]` offsets into the passage.
OUT is for `spacy-drop evaluate`.
"""

import json
from pathlib import Path
from typing import Any

import typer

from spacy_drop.datasets import SPAN_SEPARATOR, Item, read_items, read_json


def edited(item: Item, record: dict[str, Any]) -> dict[str, Any]:
    question = item.question
    # From the right, so that the offsets still to be used stay valid.
    for start, end, words in sorted(record["edits"], reverse=True):
        question = question[:start] + words + question[end:]
    parts = [
        part if isinstance(part, str) else item.passage[part[0] : part[1]]
        for part in record["answer"]
    ]
    return {
        "id": item.id,
        "passage": item.passage,
        "question": question,
        "answers": [SPAN_SEPARATOR.join(parts)],
    }


def main(tune: Path, edits: Path, out: Path) -> None:
    try:
        items = {item.id: item for item in read_items(tune)}
        records = read_json(edits)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    if missing := [record["id"] for record in records if record["id"] not in items]:
        raise typer.BadParameter(
            f"{tune} lacks {len(missing)} of the {len(records)} question ids in {edits}, "
            f"such as {missing[0]}. The edits are for the tune split."
        )
    lines = [json.dumps(edited(items[record["id"]], record)) + "\n" for record in records]
    out.write_text("".join(lines), encoding="utf-8")
    print(f"Wrote {len(lines)} questions to {out}")


if __name__ == "__main__":
    typer.run(main)
