"""What the package and a saved copy say of themselves."""

import json
import runpy
import shutil
import tomllib
from pathlib import Path

from spacy.cli.info import info_model
from spacy.cli.package import package

ROOT = Path(__file__).parent.parent


def test_the_package_has_its_version_and_credits_the_base_encoder():
    meta = json.loads((ROOT / "en_drop_reasoner" / "meta.json").read_text())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert info_model("en_drop_reasoner")["version"] == meta["version"] == project["version"]
    assert all(source["license"] for source in meta["sources"])
    assert (meta["sources"][0]["author"], meta["sources"][0]["license"]) == ("deepset", "CC BY 4.0")


def test_a_saved_copy_has_the_credits_and_its_package_does_not_require_itself(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    assert nlp.meta["name"] == "drop_reasoner"
    assert "deepset, under CC BY 4.0" in (tmp_path / "saved/drop_encoder/NOTICE").read_text()
    package(tmp_path / "saved", tmp_path, create_sdist=False)
    (made,) = tmp_path.glob("en_*")
    meta = json.loads((made / "meta.json").read_text())
    assert (meta["name"], meta["version"]) == ("drop_reasoner_saved", nlp.meta["version"])
    assert any(
        line.replace("-", "_").startswith("en_drop_reasoner>") for line in meta["requirements"]
    )
    assert "CC BY 4.0" in (made / "README.md").read_text()


def test_scores_are_written_into_both_metas(tmp_path):
    (tmp_path / "pipeline").mkdir()
    for name in ("meta.json", "pipeline/meta.json"):
        shutil.copy(ROOT / "en_drop_reasoner" / name, tmp_path / name)
    scores = {"overall": {"all": {"questions": 9, "f1": 78.2, "em": 74.7, "right": 75}}}
    (tmp_path / "scores.json").write_text(json.dumps(scores))
    runpy.run_path(ROOT / "benchmarks" / "write_meta.py")["main"]([f"drop={tmp_path}"], tmp_path)
    own, inner = (json.loads(path.read_text()) for path in sorted(tmp_path.rglob("meta.json")))
    assert own["performance"] == {"drop_f1": 0.782, "drop_em": 0.747, "drop_right": 0.75}
    assert (inner["performance"], inner["sources"]) == (own["performance"], own["sources"])
    assert (own["name"], inner["name"]) == ("drop_reasoner", "drop_reasoner_saved")
