"""Scores the shipped pipeline on every report set: `python benchmarks/scorecard.py DATA OUT`.

DATA is the folder that `fetch` wrote. It prints the table of `docs/results.md`, and leaves in OUT a
folder from `spacy-drop evaluate` for each set. A set that is there already is not run again.
"""

import json
from pathlib import Path

import typer

from spacy_drop.cli.evaluating import evaluate

ASSETS = Path(__file__).parent.parent / "assets"


def main(data: Path, output: Path, limit: int = 0, processes: int = 2) -> None:
    sets = {
        "documents": ("Working documents", ASSETS / "documents_test.jsonl", "right"),
        "tatqa": ("TAT-QA test, EM", data / "tatqa_test.json", "em"),
        "finqa": ("FinQA test", data / "finqa_test.json", "right"),
        "hitab": ("HiTab, tune part of dev", data / "hitab_tune.jsonl", "right"),
        "tables": ("Bare report tables, tune", ASSETS / "tables_tune.jsonl", "right"),
        "words": ("Short word problems, tune", ASSETS / "word_problems_tune.jsonl", "right"),
        "whether": ("Yes or no by words, tune", ASSETS / "yes_no_tune.jsonl", "right"),
        "gsm8k": ("GSM8K, tune part of train", data / "gsm8k_tune.jsonl", "right"),
        "drop": ("DROP dev, F1", data / "dev.json", "f1"),
        "squad": ("SQuAD, held-out articles, F1", data / "squad.json", "f1"),
        "everyday": ("Short everyday questions", ASSETS / "everyday_test.jsonl", "right"),
    }
    rows = ["| Set | Questions | Threshold 0 | Default | Calibration error |", "|---" * 5 + "|"]
    for name, (title, path, metric) in sets.items():
        if not (output / name / "scores.json").exists():
            tune = data / "tune.json" if name == "drop" else None
            evaluate(path, output / name, limit, tune, name == "squad", processes=processes)
        scores = json.loads((output / name / "scores.json").read_bytes())
        overall, error = scores["overall"]["all"], scores["confidence"]["calibration error"]
        both = f"{overall[f'{metric} at 0']:.1f} | {overall[metric]:.1f}"
        rows.append(f"| {title} | {overall['questions']:,} | {both} | {error:.3f} |")
    print("\n".join(rows))


if __name__ == "__main__":
    typer.run(main)
