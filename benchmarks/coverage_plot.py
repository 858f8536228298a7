"""Plots accuracy against the share of questions answered, from `spacy-drop evaluate --output`."""

from pathlib import Path

import numpy as np
import srsly
import typer
from matplotlib.figure import Figure

THRESHOLDS = (0.9, 0.7, 0.5, 0.3)


def main(evaluation: Path, picture: Path) -> None:
    rows = srsly.read_jsonl(evaluation / "reasoning.jsonl")
    ranked = sorted(
        ((0.0 if r["declined"] else r["confidence"], r["em"]) for r in rows), key=lambda r: -r[0]
    )
    confidence, right = np.array(ranked).T
    answered = np.arange(1, len(right) + 1)
    share, accuracy = 100 * answered / len(right), 100 * right.cumsum() / answered
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(share[share >= 2], accuracy[share >= 2])
    for threshold in THRESHOLDS:
        if kept := int((confidence >= threshold).sum()):
            point = share[kept - 1], accuracy[kept - 1]
            axes.plot(*point, "o", color="black")
            axes.annotate(
                f"threshold {threshold}", point, (-6, -12), textcoords="offset points", ha="right"
            )
    axes.set(xlabel="Questions answered (%)", ylabel="Exact match among them (%)", xlim=(0, 100))
    axes.grid(alpha=0.3)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    typer.run(main)
