"""Builds a wheel of the code with a trained pipeline in it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_PROJECT_FILES = ("pyproject.toml", "README.md", "LICENSE")
_PACKAGES = ("spacy_drop", "en_drop_reasoner")
_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab", "LICENSE*")


def pipeline_parts(folder: Path) -> list[Path]:
    """What belongs to the pipeline saved in `folder`, where its user may keep other files too."""
    if not (folder / "config.cfg").is_file():
        return []
    components = [settings.parent for settings in folder.glob("[!.]*/settings.json")]
    return [*(path for part in _PARTS for path in folder.glob(part)), *components]


def build_wheel(project: Path, model: Path, output: Path) -> Path:
    """The checkout at `project` is left as it is: its own weights are only replaced in a copy."""
    # The vocabulary has every word that the pipeline read before it was saved.
    parts = {path.name for path in pipeline_parts(model)} - {"vocab"}
    if not parts:
        raise ValueError(f"{model} is not a trained pipeline: it has no config.cfg.")

    def left_out(folder: str, names: list[str]) -> set[str]:
        return set(names) - parts if Path(folder) == model else {"base"}

    with TemporaryDirectory() as name:
        copy = Path(name)
        for file in _PROJECT_FILES:
            shutil.copy(project / file, copy)
        for package in _PACKAGES:
            shutil.copytree(
                project / package, copy / package, ignore=shutil.ignore_patterns("__pycache__")
            )
        pipeline = copy / "en_drop_reasoner" / "pipeline"
        shutil.rmtree(pipeline, ignore_errors=True)
        shutil.copytree(model, pipeline, ignore=left_out)
        _take_performance(copy / "en_drop_reasoner" / "meta.json", model / "meta.json")
        command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", "dist", "."]
        subprocess.run(command, cwd=copy, check=True)
        (wheel,) = (copy / "dist").glob("*.whl")
        output.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(wheel, output))


def _take_performance(package: Path, model: Path) -> None:
    """The checkout's figures are those of its own weights."""
    own = json.loads(model.read_bytes()) if model.is_file() else {}
    meta = json.loads(package.read_bytes()) | {"performance": own.get("performance", {})}
    package.write_text(json.dumps(meta, indent=2), encoding="utf8")
