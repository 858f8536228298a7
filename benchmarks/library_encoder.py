"""Our hand-written encoders against the libraries': `python benchmarks/library_encoder.py DATA`.

Needs `pip install peft onnxscript`. It gives one thread's CPU seconds on DATA's questions, and how
far each int8 graph's states are from float32's. The libraries' versions get no hints, and
all adapters are untrained, so all four compute the base model's function.
"""

import copy
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
import typer
from peft import LoraConfig, get_peft_model

from spacy_drop.datasets import read_items, sample
from spacy_drop.document import read_document
from spacy_drop.ml.encoder import PairEncoder
from spacy_drop.ml.runtime import private_onnxruntime
from spacy_drop.ml.windows import Window
from spacy_drop.nn.adapters import LINEARS
from spacy_drop.problems.problem import Problem

BASE, RANK, AT_ONCE = "deepset/tinyroberta-squad2", 64, 4


def seconds(work: Callable[[], Any]) -> float:
    work()
    started = time.process_time()
    work()
    return time.process_time() - started


def training(ours: PairEncoder, windows: list[Window]) -> None:
    layers = list(range(1, len(ours.network.layers)))
    config = LoraConfig(r=RANK, target_modules=list(LINEARS.values()), layers_to_transform=layers)
    theirs = get_peft_model(copy.deepcopy(ours.network.base.base_model), config).eval()
    by_length = sorted(windows, key=lambda window: len(window.ids))
    parts = [by_length[at : at + AT_ONCE] for at in range(0, len(windows), AT_ONCE)]

    def own() -> None:
        for part in parts:
            torch.cat(ours.start_passes(part, is_train=True)()).square().sum().backward()

    def library() -> None:
        for part in parts:
            rows = [torch.from_numpy(window.ids) for window in part]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=1)
            with torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported()):
                states = theirs(input_ids=ids, attention_mask=ids != 1).last_hidden_state
            states.square().sum().backward()

    print(f"Training: ours {seconds(own):.1f} s, transformers with peft {seconds(library):.1f} s")


def answering(ours: PairEncoder, windows: list[Window], folder: Path) -> None:
    runtime, base = private_onnxruntime(), ours.network.base.base_model
    from onnxruntime.quantization import quantize_dynamic

    inputs = [torch.from_numpy(window.ids)[None] for window in windows]
    started = time.process_time()
    shapes = ({1: torch.export.Dim.DYNAMIC},)
    exported = torch.onnx.export(base, (inputs[0],), dynamic_shapes=shapes, verbose=False)
    del exported.model.graph.outputs[1:]
    proto = exported.model_proto
    del proto.graph.value_info[:]
    kinds = ["MatMul"]
    quantize_dynamic(proto, folder / "int8.onnx", kinds, per_channel=True, reduce_range=True)
    exporting = time.process_time() - started
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    session = runtime.InferenceSession(folder / "int8.onnx", options)

    def library() -> list[torch.Tensor]:
        outputs = (session.run(None, {"input_ids": ids.numpy()})[0][0] for ids in inputs)
        return list(map(torch.from_numpy, outputs))

    with torch.no_grad():
        exact = torch.cat([base(ids).last_hidden_state[0] for ids in inputs])
    for name, run in (("ours", lambda: ours.start_passes(windows)()), ("exported", library)):
        error = (torch.cat(run()) - exact).norm() / exact.norm()
        print(f"Answering, {name}: {seconds(run):.2f} s, relative error {error:.3f}")
    building = seconds(ours.compiled._build)
    print(f"Making the graph: ours {building:.1f} s, exported {exporting:.1f} s")


def main(data: Path, questions: int = 16) -> None:
    torch.set_num_threads(1)
    ours = PairEncoder(BASE, RANK, frozen_layers=1, window=512, overlap=128, fast=True)
    ours.load()
    items = sample(read_items(data), questions)
    problems = (Problem.of(item.question, read_document(item.passage)) for item in items)
    windows = [window for problem in problems for window in ours.windower(problem)[1]]
    training(ours, windows)
    with TemporaryDirectory() as folder:
        answering(ours, windows, Path(folder))


if __name__ == "__main__":
    typer.run(main)
