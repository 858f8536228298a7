"""Shares the cores between the compiled encoder and the heads."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import torch
from threadpoolctl import ThreadpoolController

_OUTSIDE: ContextVar[int | None] = ContextVar("threads", default=None)


def allowed() -> int:
    """How many threads the user has given torch, also within `torch_on`."""
    return _OUTSIDE.get() or torch.get_num_threads()


@contextmanager
def torch_on(threads: int) -> Iterator[None]:
    """Unlike `torch.set_num_threads`, this touches only the calling thread."""
    token = _OUTSIDE.set(allowed())
    try:
        with _openmp().limit(limits=threads):
            yield
    finally:
        _OUTSIDE.reset(token)


@cache
def _openmp() -> Any:
    return ThreadpoolController().select(user_api="openmp")
