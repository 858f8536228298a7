"""Writes the shipped pipeline's scores: `python benchmarks/write_meta.py drop=FOLDER ...`.

Each FOLDER is an `--output` of `spacy-drop evaluate`, or its `scores.json`. It gives the figures
NAME_f1, NAME_em and NAME_right, from 0 to 1, which replace the `performance` of the package.
Run it after copying in new weights, since it also gives their folder the package's meta.
"""

import json
from pathlib import Path

import typer

from spacy_drop.credits import as_saved

PACKAGE = Path(__file__).parent.parent / "en_drop_reasoner"


def figures(name: str, scores: Path) -> dict[str, float]:
    path = scores / "scores.json" if scores.is_dir() else scores
    overall = json.loads(path.read_bytes())["overall"]["all"]
    return {f"{name}_{key}": round(overall[key] / 100, 4) for key in ("f1", "em", "right")}


def main(evaluations: list[str], package: Path = PACKAGE) -> None:
    performance = {}
    for name, _, scores in (evaluation.partition("=") for evaluation in evaluations):
        if not scores:
            raise typer.BadParameter(f"Expected NAME=FOLDER, not {name}.")
        performance |= figures(name, Path(scores))
    own, inner = package / "meta.json", package / "pipeline" / "meta.json"
    meta = json.loads(own.read_bytes()) | {"performance": performance}
    for path, data in ((own, meta), (inner, json.loads(inner.read_bytes()) | as_saved(meta))):
        path.write_text(json.dumps(data, indent=2) + "\n", encoding="utf8")


if __name__ == "__main__":
    typer.run(main)
