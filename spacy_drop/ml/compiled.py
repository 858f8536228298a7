"""Runs the encoder under ONNX Runtime, from a graph that is cached on disk."""

import ctypes
import hashlib
import os
import platform
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from platformdirs import user_cache_path
from torch import Tensor

from ..nn.adapters import AdaptedEncoder
from .base import fingerprint
from .runtime import private_onnxruntime
from .threads import allowed, torch_on
from .windows import Window

_GRAPH_VERSION = 4
"""Raise it when `build_graph` would give another graph for the same weights."""
_GRAPHS_KEPT = 4
_WINDOWS_BETWEEN_TRIMS = 64
_DIGEST = hashlib.sha256().digest_size


@dataclass
class _Runtime:
    """What one process has made for one set of weights and one number of threads."""

    made_for: object
    workers: ThreadPoolExecutor
    sessions: dict[int, Any] = field(default_factory=dict)
    """By their number of threads."""
    last_queued: Future[Tensor] | None = None
    windows_since_trim: int = 0


class Compiled:
    """Each window is run alone, so the int8 scales of one never depend on another."""

    def __init__(self, network: AdaptedEncoder) -> None:
        self.network = network
        # By process, since threads do not survive a fork. A parent's are kept, because dropping
        # a session would wait for them.
        self._runtimes: dict[int, _Runtime] = {}

    def __reduce__(self) -> tuple[type, tuple[AdaptedEncoder]]:
        return type(self), (self.network,)

    def start(self, windows: Sequence[Window]) -> Callable[[], list[Tensor]]:
        """Gives a function that waits for the states.

        Enough windows go to a thread each, in the background. That scales better than splitting
        a window among threads, and keeps the cores busy while the caller runs Python.
        """
        threads = allowed()
        runtime = self._runtime(threads)
        runtime.windows_since_trim += len(windows)
        if runtime.windows_since_trim >= _WINDOWS_BETWEEN_TRIMS:
            runtime.windows_since_trim = 0
            _trim_heap()
        if threads > 1 and 2 * len(windows) > threads:
            session = self._session(runtime, 1)
            queued = [runtime.workers.submit(self._run, session, window) for window in windows]
            runtime.last_queued = queued[-1]
            return lambda: [future.result() for future in queued]
        busy = runtime.last_queued and not runtime.last_queued.done()
        session = self._session(runtime, 1 if busy else threads)
        return lambda: [self._run(session, window) for window in windows]

    def _run(self, session: Any, window: Window) -> Tensor:
        """In few calls, and none of torch's: after each, a worker must wait for Python's lock."""
        network, positions = self.network, np.arange(len(window.ids))
        hints = np.zeros((len(positions), len(network.trained.hints)), dtype=np.float32)
        hints[positions[:, None], window.hints + network.hint_offsets.numpy()] = 1
        words = network.base.get_input_embeddings().weight.numpy()[window.ids[None]]
        inputs = {"words": words, "hints": hints, "types": window.types, "positions": positions}
        (output,) = session.run(None, inputs)
        return torch.from_numpy(output[0])

    def _runtime(self, threads: int) -> _Runtime:
        state, runtime = (
            (fingerprint(self.network.trained), threads),
            self._runtimes.get(os.getpid()),
        )
        if runtime is None or runtime.made_for != state:
            runtime = self._runtimes[os.getpid()] = _Runtime(state, ThreadPoolExecutor(threads))
        return runtime

    def _session(self, runtime: _Runtime, threads: int) -> Any:
        if threads not in runtime.sessions:
            onnxruntime = private_onnxruntime()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            # Either would hold memory for each session, and grow with each new length of window.
            options.enable_cpu_mem_arena = options.enable_mem_pattern = False
            # Idle threads must not spin while torch runs the heads.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            # It would fuse each Add with its LayerNormalization, into a slower kernel.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
            graph = _cached(self._key(), self._build)
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            # It keeps the graph's bytes only to fall back on another provider, and there is none.
            session.disable_fallback()
            session._model_bytes = None
            runtime.sessions[threads] = session
        return runtime.sessions[threads]

    def _key(self) -> str:
        network = self.network
        digest = hashlib.sha256(repr((_GRAPH_VERSION, network.frozen, network.sample)).encode())
        digest.update(network.base.fingerprint.encode())
        for weight in network.trained.parameters():
            digest.update(weight.detach().numpy().tobytes())
        return digest.hexdigest()[:32]

    def _build(self) -> bytes:
        from .graph import build_graph  # onnx is slow to import, and seldom needed

        with torch_on(1):  # more threads sum in another order, and some weights round otherwise
            return build_graph(self.network)


def _trim_heap() -> None:
    """glibc keeps the holes that windows of many lengths leave, some 250 MB, until it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _cached(key: str, build: Callable[[], bytes]) -> bytes:
    """A file is a checksum and then the graph. Where none can be written, each process builds."""
    path = user_cache_path("spacy_drop") / f"{key}.graph"
    with suppress(OSError), path.open("rb") as file:
        checksum, graph = file.read(_DIGEST), file.read()
        if checksum == hashlib.sha256(graph).digest():
            return graph
    graph = build()
    with suppress(OSError):
        _store(path, hashlib.sha256(graph).digest() + graph)
    return graph


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "partial")
        partial.write_bytes(content)
        partial.replace(path)
    by_age = sorted(path.parent.glob("*.graph"), key=lambda graph: graph.stat().st_mtime)
    for old in by_age[:-_GRAPHS_KEPT]:
        old.unlink()
