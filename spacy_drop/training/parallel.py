"""Splits each batch among single-threaded processes, which beats threads on matrices this small.

Weights and gradients pass through a file that all have mapped. Only the caller has an optimiser.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, cycle, pairwise
from math import prod
from multiprocessing import get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, TypeVar, cast

import spacy
import torch
from spacy.language import Language
from spacy.training import Example
from torch import Tensor

from ..pipeline.encoder import GOLD, DropEncoder
from .corpus import training_example
from .gradients import Losses, Weights, cost, learn

T = TypeVar("T")
_SLOTS = 2
"""Batches under way at once, at most."""
_worker: "_Worker"


def gradients(
    nlp: Language,
    batches: Iterable[Sequence[Example]],
    frozen: Sequence[str],
    processes: int = 1,
    gpu: int = -1,
) -> Iterator[Losses]:
    """For each batch, give the weights its mean gradient, and yield its mean losses.

    Several processes keep only their encoders on the `gpu`. They then start each batch before the
    last is applied, so that none waits, and a gradient is of weights that are one step old.
    """
    weights = Weights(nlp)
    if processes == 1:
        total = weights.own[0].new_empty(sum(weights.sizes))
        for batch in batches:
            losses = learn(nlp, batch, frozen)
            weights.move_gradient(total)
            yield _apply(weights, total, [losses], len(batch))
        return
    with TemporaryDirectory() as name:
        folder = Path(name)
        nlp.to_disk(folder / "pipeline")
        memory = _memory(folder, weights, processes)
        pool = ProcessPoolExecutor(
            processes, get_context("spawn"), _start_worker, (folder, processes, frozen, gpu)
        )

        def start(slot: int, batch: Sequence[Example]) -> tuple[int, int, list[Future[Losses]]]:
            weights.write(memory[slot, 0])
            shares = enumerate(_shares(batch, processes), 1)
            return slot, len(batch), [pool.submit(_work, slot, *share) for share in shares]

        with pool:
            started = map(start, cycle(range(_SLOTS)), batches)
            for slot, size, shares in _one_behind(started) if gpu >= 0 else started:
                total = torch.zeros_like(memory[slot, 0], device=weights.own[0].device)
                for row, share in enumerate(shares, 1):
                    share.result()
                    total += memory[slot, row].to(total.device)
                yield _apply(weights, total, [share.result() for share in shares], size)


def _apply(weights: Weights, total: Tensor, losses: Sequence[Losses], examples: int) -> Losses:
    weights.set_gradient(total.div_(examples))
    return {name: sum(own[name] for own in losses) / examples for name in losses[0]}


def _one_behind(items: Iterable[T]) -> Iterator[T]:
    """Each item, once the next has been drawn."""
    return (cast(T, item) for item, _ in pairwise(chain(items, [None])))


def _shares(batch: Sequence[Example], count: int) -> list[list[Any]]:
    """The gold of the examples, dealt to and fro so that the shares cost about the same."""
    shares: list[list[Any]] = [[] for _ in range(min(count, len(batch)))]
    turns = cycle([*shares, *reversed(shares)])
    for example, share in zip(sorted(batch, key=cost, reverse=True), turns, strict=False):
        share.append(example.reference.user_data[GOLD])
    return shares


def _memory(folder: Path, weights: Weights, processes: int) -> Tensor:
    """For each slot, a row of weights, then a row of gradients for each share."""
    shape = (_SLOTS, 1 + processes, sum(weights.sizes))
    return torch.from_file(str(folder / "memory"), shared=True, size=prod(shape)).view(shape)


class _Worker:
    def __init__(self, folder: Path, processes: int, frozen: Sequence[str], gpu: int) -> None:
        self.nlp, self.frozen = spacy.load(folder / "pipeline"), frozen
        if gpu >= 0:
            encoder = cast(DropEncoder, self.nlp.get_pipe("drop_encoder"))
            # cuDNN plans its attention anew for each length, and triples the time of a step.
            torch.backends.cuda.enable_cudnn_sdp(False)
            encoder.model.offload(torch.device("cuda", gpu))
        self.weights = Weights(self.nlp)
        self.memory = _memory(folder, self.weights, processes)


def _start_worker(folder: Path, processes: int, frozen: Sequence[str], gpu: int) -> None:
    global _worker
    Thread(target=_end_with_parent, args=[folder], daemon=True).start()
    torch.set_num_threads(1)
    _worker = _Worker(folder, processes, frozen, gpu)


def _end_with_parent(folder: Path) -> None:
    """After a kill, a pool's processes would otherwise wait for ever, and its folder stay."""
    if parent := parent_process():
        parent.join()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(1)


def _work(slot: int, row: int, golds: Sequence[Any]) -> Losses:
    nlp, weights, memory = _worker.nlp, _worker.weights, _worker.memory
    weights.read(memory[slot, 0])
    losses = learn(nlp, [training_example(nlp, *gold) for gold in golds], _worker.frozen)
    weights.move_gradient(memory[slot, row])
    return losses
