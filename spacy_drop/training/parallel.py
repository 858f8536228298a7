"""Splits each batch among single-threaded processes, which beats threads on matrices this small."""

import os
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import torch
from spacy.language import Language
from torch import Tensor, distributed

T = TypeVar("T")
_LOOPBACK = 1
"""The index of that network interface."""


@dataclass(frozen=True)
class Worker:
    """One process. All keep the same weights, since all apply the same summed gradient."""

    rank: int = 0
    size: int = 1

    def share_of(self, batch: Sequence[T], cost: Callable[[T], int]) -> list[T]:
        """This process's part of a batch, balanced by cost, with the dearest first."""
        turns = cycle([*range(self.size), *reversed(range(self.size))])
        dealt = zip(sorted(batch, key=cost, reverse=True), turns, strict=False)
        return [example for example, rank in dealt if rank == self.rank]

    def pool_gradients(self, nlp: Language, share: float) -> None:
        weights = _weights(nlp)
        own = [torch.zeros_like(w) if w.grad is None else w.grad for w in weights]
        total = torch.cat([part.flatten() for part in own]).mul_(share)
        if self.size > 1:
            distributed.all_reduce(total)
        for weight, part in zip(weights, total.split([w.numel() for w in weights]), strict=True):
            weight.grad = part.view_as(weight)


@contextmanager
def workers(size: int, follow: Callable[[Worker], Any]) -> Iterator[Worker]:
    """Run `follow` in `size - 1` new processes, and give the first worker's place to the caller."""
    if size == 1:
        yield Worker()
        return
    threads = torch.get_num_threads()
    with TemporaryDirectory() as folder:
        store = Path(folder, "store")
        followers = [
            get_context("spawn").Process(target=_follow, args=(follow, Worker(rank, size), store))
            for rank in range(1, size)
        ]
        try:
            for follower in followers:
                follower.start()
            yield _joined(Worker(0, size), store)
        finally:
            for follower in followers:
                follower.terminate()
            if distributed.is_initialized():
                distributed.destroy_process_group()
            torch.set_num_threads(threads)


def _joined(worker: Worker, store: Path) -> Worker:
    torch.set_num_threads(1)
    os.environ["GLOO_SOCKET_IFNAME"] = socket.if_indextoname(_LOOPBACK)
    distributed.init_process_group("gloo", store.as_uri(), rank=worker.rank, world_size=worker.size)
    return worker


def _follow(follow: Callable[[Worker], Any], worker: Worker, store: Path) -> None:
    follow(_joined(worker, store))


def _weights(nlp: Language) -> list[Tensor]:
    models = [pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model")]
    networks = [model.network for model in models if hasattr(model, "network")]
    return [
        weight for network in networks for weight in network.parameters() if weight.requires_grad
    ]
