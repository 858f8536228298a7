"""Splits each batch among single-threaded processes, which beats threads on matrices this small."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import torch
from spacy.language import Language
from spacy.training import Example
from torch import Tensor, multiprocessing


@dataclass(frozen=True)
class Member:
    """One process. All keep the same weights, since all apply the same summed gradient."""

    rank: int
    gradients: Tensor
    """(processes, weights), in shared memory."""
    links: Sequence[Connection]
    """The leader's to every other process, or another's to the leader."""

    def share_of(self, batch: Sequence[Example]) -> list[Example]:
        """This process's part of a batch, balanced by length."""
        parts: list[list[Example]] = [[] for _ in self.gradients]
        for example in sorted(batch, key=len, reverse=True):
            min(parts, key=lambda part: sum(map(len, part))).append(example)
        return parts[self.rank]

    def pool_gradients(self, nlp: Language, share: float) -> None:
        if not self.links:
            return
        weights = _weights(nlp)
        own = [torch.zeros_like(w) if w.grad is None else w.grad for w in weights]
        torch.mul(torch.cat([part.flatten() for part in own]), share, out=self.gradients[self.rank])
        self._meet()
        total = self.gradients.sum(0)
        self._meet()
        for weight, part in zip(weights, total.split([w.numel() for w in weights]), strict=True):
            weight.grad = part.view_as(weight)

    def _meet(self) -> None:
        """Wait for the others. Unlike a barrier, a pipe raises EOFError if one of them has died."""
        if self.rank:
            self.links[0].send(None)
        for link in self.links:
            link.recv()
        for link in () if self.rank else self.links:
            link.send(None)


@contextmanager
def team(nlp: Language, size: int, follow: Callable[[Member], Any]) -> Iterator[Member]:
    """Run `follow` in `size - 1` new processes, and give the leader's place to the caller."""
    if size == 1:
        yield Member(0, torch.empty(1, 0), ())
        return
    gradients = torch.zeros(size, sum(weight.numel() for weight in _weights(nlp))).share_memory_()
    context, threads = multiprocessing.get_context("spawn"), torch.get_num_threads()
    links, followers = [], []
    for rank in range(1, size):
        ours, theirs = context.Pipe()
        member = Member(rank, gradients, [theirs])
        followers.append(context.Process(target=_follow, args=(follow, member), daemon=True))
        followers[-1].start()
        theirs.close()
        links.append(ours)
    torch.set_num_threads(1)
    try:
        yield Member(0, gradients, links)
    finally:
        torch.set_num_threads(threads)
        for follower in followers:
            follower.terminate()


def _follow(follow: Callable[[Member], Any], member: Member) -> None:
    torch.set_num_threads(1)
    try:
        follow(member)
    except (EOFError, ConnectionError):  # the leader was killed
        return


def _weights(nlp: Language) -> list[Tensor]:
    models = [pipe.model for _, pipe in nlp.pipeline if hasattr(pipe, "model")]
    networks = [model.network for model in models if hasattr(model, "network")]
    return [
        weight for network in networks for weight in network.parameters() if weight.requires_grad
    ]
