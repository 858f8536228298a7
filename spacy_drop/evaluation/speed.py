"""Times the pipeline and a plain reader, each in a fresh process, from raw text to answer."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

T = TypeVar("T")
Pair = tuple[str, str]
"""A passage and a question."""
_FIRST = ("The depot shipped 412 pallets.", "How many pallets did it ship?")
WARMING = [_FIRST, ("Ada Byrne runs the depot.", "Who runs the depot?")]
"""A reading question also starts the base reader, which a numeric one does not need."""
_READINGS = 5


@dataclass(frozen=True)
class Speed:
    per_second: float
    latencies: Sequence[float]
    """Seconds for each question, asked alone."""
    load: float | None = None
    """Seconds from before the imports to the first answer."""
    megabytes: float | None = None

    @property
    def median(self) -> float:
        return median(self.latencies)

    @property
    def percentile_95(self) -> float:
        return quantiles(self.latencies, n=20, method="inclusive")[-1]


def afresh(measure: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def prepare(model: str, reader: str) -> str:
    """Fill every cache, so that no download or compiling is timed, and describe the CPU."""
    import torch

    _answerer(model)[1](WARMING)
    _plain_reader(reader)
    cpu = torch.cpu.get_capabilities()
    helps = [
        name for name in ("avx2", "avx_vnni", "avx512_vnni", "amx_int8", "dot") if cpu.get(name)
    ]
    return f"{cpu['cpu_name']} ({', '.join(helps) or 'plain'}), {torch.get_num_threads()} threads"


def time_pipeline(model: str, pairs: Sequence[Pair]) -> tuple[Speed, Speed]:
    """The whole pipeline, and its floor: the same encoder passes with nothing around them."""
    started = time.perf_counter()
    nlp, answer = _answerer(model)
    answer([_FIRST])
    load = time.perf_counter() - started
    answer(WARMING * 8)  # a stream runs in sessions of its own, made once
    for pair in WARMING:
        answer([pair])
    streamed = _seconds(answer, pairs)

    encoder = nlp.get_pipe("drop_encoder").model
    start, latencies = encoder.start_passes, []
    passes: list[list[Any]] = []

    def noted(windows: Sequence[Any], is_train: bool = False, plain: bool = False) -> Any:
        passes[-1] += [(window, plain) for window in windows]
        return start(windows, is_train, plain)

    def run(windows: Sequence[Any]) -> None:
        for plain in (False, True):
            start([window for window, kind in windows if kind == plain], plain=plain)()

    encoder.start_passes = noted
    for pair in pairs:
        passes.append([])
        latencies.append(_seconds(answer, [pair]))
    whole = Speed(len(pairs) / streamed, latencies, load, peak_megabytes())
    floor = _seconds(run, [window for windows in passes for window in windows])
    return whole, Speed(len(pairs) / floor, [_seconds(run, windows) for windows in passes])


def time_command(model: str, pairs: Sequence[Pair]) -> tuple[float, float]:
    """The seconds and peak megabytes of `spacy-drop predict`, from start to exit."""
    with TemporaryDirectory() as folder:
        source, output = Path(folder, "questions.jsonl"), Path(folder, "answers.jsonl")
        rows = (json.dumps({"passage": passage, "question": asked}) for passage, asked in pairs)
        source.write_text("\n".join(rows))
        command = ["predict", str(source), str(output), "--model", model, "--no-progress"]
        run = partial(subprocess.run, check=True, capture_output=True)
        seconds = _seconds(run, [sys.executable, "-m", "spacy_drop.cli", *command])
    return seconds, peak_megabytes(resource.RUSAGE_CHILDREN)


def time_plain_reader(name: str, pairs: Sequence[Pair]) -> Speed:
    started = time.perf_counter()
    read = _plain_reader(name)
    read(_FIRST)
    load = time.perf_counter() - started
    latencies = [_seconds(read, pair) for pair in pairs]
    return Speed(len(pairs) / sum(latencies), latencies, load, peak_megabytes())


def watch_memory(model: str, pairs: Sequence[Pair], questions: int) -> dict[int, float]:
    """The peak in megabytes at even stages of one stream, which goes round `pairs` if need be."""
    import spacy

    from ..api import answered

    stages = {questions * n // _READINGS for n in range(1, _READINGS + 1)}
    docs = answered(spacy.load(model), islice(cycle(pairs), questions))
    return {done: peak_megabytes() for done, _ in enumerate(docs, 1) if done in stages}


def _answerer(model: str) -> tuple[Any, Callable[[Iterable[Pair]], object]]:
    import spacy

    from ..api import answered
    from ..extensions import reasoning_of

    nlp = spacy.load(model)
    return nlp, lambda pairs: [reasoning_of(doc) for doc in answered(nlp, pairs)]


def _plain_reader(name: str) -> Callable[[Pair], str]:
    """A SQuAD model as transformers gives it: float32, one question at a time."""
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer, logging

    logging.disable_progress_bar()
    model = AutoModelForQuestionAnswering.from_pretrained(name)
    tokenizer: Any = AutoTokenizer.from_pretrained(name)
    encode = partial(tokenizer, truncation="only_second", max_length=512, stride=128, padding=True)

    def read(pair: Pair) -> str:
        windows = encode(pair[1], pair[0], return_overflowing_tokens=True, return_tensors="pt")
        with torch.inference_mode():
            output = model(**{key: windows[key] for key in tokenizer.model_input_names})
        scores = (output.start_logits[:, :, None] + output.end_logits[:, None]).triu()
        window, first, last = torch.unravel_index(scores.argmax(), scores.shape)
        return str(tokenizer.decode(windows["input_ids"][window, first : last + 1]))

    return read


def _seconds(work: Callable[[T], object], argument: T) -> float:
    started = time.perf_counter()
    work(argument)
    return time.perf_counter() - started


def peak_megabytes(whose: int = resource.RUSAGE_SELF) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(whose).ru_maxrss * unit / 1e6
