"""Runs the encoder under ONNX Runtime, from a graph that is cached on disk."""

import hashlib
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnxruntime
import torch
from platformdirs import user_cache_path
from torch import Tensor

from ..nn.adapters import AdaptedEncoder
from .base import fingerprint
from .windows import Window

_GRAPH_VERSION = 1
"""Raise it when `build_graph` would give another graph for the same weights."""
_GRAPHS_KEPT = 4
_DIGEST = hashlib.sha256().digest_size


class Compiled:
    """Each window is run alone, so the int8 scales of one never depend on another."""

    def __init__(self, network: AdaptedEncoder) -> None:
        self.network = network
        # By process, since a session's threads do not survive a fork. A parent's session is kept,
        # because dropping it would wait for those threads.
        self._sessions: dict[int, tuple[object, Any]] = {}

    def __reduce__(self) -> tuple[type, tuple[AdaptedEncoder]]:
        return type(self), (self.network,)

    @torch.no_grad()
    def __call__(self, windows: Sequence[Window]) -> list[Tensor]:
        session, states = self._session(), []
        for window in windows:
            ids, types, hints = map(torch.from_numpy, (window.ids, window.types, window.hints))
            inputs = {
                "embedded": self.network.embed(ids, types),
                "hinted": self.network.hint(hints),
            }
            (output,) = session.run(None, {name: x[None].numpy() for name, x in inputs.items()})
            states.append(torch.from_numpy(output[0]))
        return states

    def _session(self) -> Any:
        state = (fingerprint(self.network.trained), torch.get_num_threads())
        made_for, session = self._sessions.get(os.getpid(), (None, None))
        if made_for != state:
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = torch.get_num_threads()
            # Idle threads must not spin while torch runs the heads.
            options.add_session_config_entry("session.force_spinning_stop", "1")
            graph = _cached(self._key(), self._build)
            session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            self._sessions[os.getpid()] = (state, session)
        return session

    def _key(self) -> str:
        network = self.network
        digest = hashlib.sha256(repr((_GRAPH_VERSION, network.frozen, network.sample)).encode())
        digest.update(fingerprint(network.base).encode())
        for weight in network.trained.parameters():
            digest.update(weight.detach().numpy().tobytes())
        return digest.hexdigest()[:32]

    def _build(self) -> bytes:
        from .graph import build_graph  # onnx is slow to import, and seldom needed

        return build_graph(self.network)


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
