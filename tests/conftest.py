import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent


def pytest_collection_modifyitems(items):
    for item in items:
        if {"nlp", "python", "tiny_job"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def python():
    """Runs a script in a fresh process."""

    def run(script, *arguments, **environment):
        command = [sys.executable, "-c", script, *map(str, arguments)]
        environment = {
            name: str(value) for name, value in (os.environ | environment).items() if value
        }
        return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)

    return run


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder of what release 0.1 saved. `test_migration.py` says how it was made."""
    folder = tmp_path_factory.mktemp("release")
    with ZipFile(ROOT / "tests" / "fixtures" / "release-0.1.zip") as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def load_small(release):
    """Loads a tiny pipeline that knows a few questions by heart, with settings of components."""
    import spacy

    def load(**settings):
        config = {f"components.{name.replace('__', '.')}": v for name, v in settings.items()}
        return spacy.load(release / "finetuned", config=config)

    return load


@pytest.fixture(scope="session")
def small(load_small):
    return load_small()


@pytest.fixture(scope="session")
def nlp():
    """The shipped pipeline."""
    import spacy

    return spacy.load("en_drop_reasoner")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a small random SQuAD model, with a tokenizer trained on the smoke fixture."""
    import torch
    from transformers import RobertaConfig, RobertaForQuestionAnswering, RobertaTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    texts = [path.read_text() for path in sorted((ROOT / "assets" / "smoke").glob("*.*"))]
    tokenizer = RobertaTokenizer().train_new_from_iterator(texts, vocab_size=900)
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=64,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        max_position_embeddings=514,
        pad_token_id=tokenizer.pad_token_id,
    )
    RobertaForQuestionAnswering(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_job(tiny_encoder, tmp_path_factory):
    """Makes a run of a real config on the tiny encoder, with these examples as its every source."""
    import srsly
    from spacy.util import load_config

    from spacy_drop.supervision.written import read_written
    from spacy_drop.training.loop import Job

    def job(written, steps, config="cpu.cfg"):
        folder, path = tmp_path_factory.mktemp("training"), ROOT / "configs" / config
        examples = [example.to_dict() for example in read_written(written)]
        stages = load_config(path)["corpora"]["train"]["stages"].values()
        for source in {source for stage in stages for source in stage["mix"]}:
            srsly.write_jsonl(folder / f"{source}.jsonl", examples)
        overrides = {
            "paths.train": str(folder),
            "paths.dev": str(ROOT / "assets" / "smoke" / "drop_tune.json"),
            "components.drop_encoder.model.name": str(tiny_encoder),
            "components.drop_encoder.model.rank": 8,
            "training.batcher.size": 4,
            "training.max_steps": steps,
            "training.optimizer.learn_rate.rate": 0.004,
            "training.optimizer.learn_rate.cooldown": steps // 3,
        }
        return Job(path, folder / "run", overrides)

    return job
