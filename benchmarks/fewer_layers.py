"""Distils the shipped encoder into fewer layers: `python benchmarks/fewer_layers.py CORPUS OUT`.

The student keeps evenly spaced layers, with the adapters merged in, and the teacher's heads. New
adapters learn to give the teacher's states. Pass `--model OUT/model` to `evaluate` and `benchmark`.
"""

from copy import deepcopy
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import torch
import typer
from spacy.language import Language
from spacy.util import load_model_from_config, minibatch
from tqdm import tqdm

from spacy_drop.ml.base import save_base
from spacy_drop.nn.adapters import LINEARS
from spacy_drop.pipeline.encoder import lessons_of
from spacy_drop.pipeline.head import HeadPipe
from spacy_drop.text.case import read_case
from spacy_drop.training.checkpoints import save_trained
from spacy_drop.training.corpus import lessons
from spacy_drop.training.optimizer import make_optimizer, trapezoid

BATCH = 8
MIX = {"drop": 0.5, "football": 0.2, "twins": 0.1, "written": 0.15, "squad": 0.05}


def encoder_of(nlp: Language) -> Any:
    return nlp.get_pipe("drop_encoder").model


@torch.no_grad()
def student_of(teacher: Language, layers: int, folder: Path) -> Language:
    network = encoder_of(teacher).network
    base = deepcopy(network.base)
    stack = base.base_model.encoder.layer
    for depth, layer in enumerate(stack):
        for name, path in LINEARS.items():
            layer.get_submodule(path).weight.copy_(network.merged(depth, name)[0])
    kept = torch.linspace(0, len(stack) - 1, layers).round().int().tolist()
    base.base_model.encoder.layer = torch.nn.ModuleList(stack[depth] for depth in kept)
    base.config.num_hidden_layers = layers
    save_base(encoder_of(teacher).windower.tokenizer, base, folder)

    config = teacher.config.copy()
    config["components"]["drop_encoder"]["model"]["name"] = str(folder.resolve())
    config["components"]["span_qa"]["base_weight"] = 0.0  # the cut base is no SQuAD reader
    student = load_model_from_config(config, meta=teacher.meta)
    for name, component in student.pipeline:
        if name == "drop_encoder":
            component.initialize(list)
        elif isinstance(component, HeadPipe) or name == "drop_answer":
            component.from_bytes(teacher.get_pipe(name).to_bytes())
    trained = encoder_of(student).network.trained
    trained.hints.copy_(network.trained.hints)
    trained.relevance.load_state_dict(network.trained.relevance.state_dict())
    return student


def main(corpus: Path, output: Path, layers: int = 3, steps: int = 800) -> None:
    spacy.util.fix_random_seed(0)
    teacher = spacy.load("en_drop_reasoner")
    student = student_of(teacher, layers, output / "base")
    optimizer = make_optimizer(trapezoid(0.001, 10, steps // 2, steps))
    examples = lessons(str(corpus), {"only": {"short": 0.7, "mix": MIX}}, seed=0)(teacher)
    batches = tqdm(islice(minibatch(examples, BATCH), steps), total=steps, mininterval=30)
    for batch in batches:
        cases = [read_case(lesson.question, lesson.passage) for lesson in lessons_of(batch)]
        wanted = encoder_of(teacher).predict(cases)
        given = encoder_of(student).start(cases, True)()
        # The question's few pieces choose the program, so they weigh as much as the passage.
        loss = torch.zeros(())
        for own, target in zip(given, wanted, strict=True):
            errors = (own.hidden - target.hidden).square().sum(1)
            asked = own.layout.first_of_question
            loss = loss + (errors[:asked].mean() + errors[asked:].mean()) / BATCH
        loss.backward()
        encoder_of(student).finish_update(optimizer)
        optimizer.step_schedules()
        batches.set_postfix(loss=loss.item(), refresh=False)
    save_trained(student, output / "model")


if __name__ == "__main__":
    typer.run(main)
