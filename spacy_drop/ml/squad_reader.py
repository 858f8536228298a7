"""Any SQuAD model from Hugging Face as the reader of subquestions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from thinc.api import get_torch_default_device
from torch import Tensor

from ..credits import NOTICE, base_notice
from .base import load_base, save_base
from .pickling import PickledWhole

Offsets = tuple[int, int]
_MAX_SPAN = 30
"""In word pieces."""
_KEPT = 12


class HuggingFaceReader(PickledWhole):
    """Has no weights until `load`, since a saved pipeline holds its own copy of them."""

    def __init__(self, name: str, window: int, overlap: int) -> None:
        self.name, self.window, self.overlap = name, window, overlap
        self.tokenizer: Any = None
        self.model: Any = None

    def load(self, folder: Path | None = None) -> None:
        self.tokenizer, model = load_base(folder or self.name)
        self.model = model.to(get_torch_default_device()).eval()

    def save(self, folder: Path) -> None:
        if self.model is None:
            self.load()
        save_base(self.tokenizer, self.model, folder)
        (folder / NOTICE).write_text(base_notice(self.name), encoding="utf8")

    @torch.no_grad()
    def __call__(self, question: str, passage: str) -> list[tuple[float, Offsets | None]]:
        """The likeliest spans of the whole passage with their chances. None is "no answer"."""
        if self.model is None:
            self.load()
        windows = self._windows(question, passage)
        scores: dict[Offsets | None, float] = {}
        nulls = []
        for at, offsets in enumerate(windows["offset_mapping"]):
            names = [name for name in self.tokenizer.model_input_names if name in windows]
            output = self.model(
                **{n: torch.tensor([windows[n][at]], device=self.model.device) for n in names}
            )
            starts, ends = output.start_logits[0], output.end_logits[0]
            nulls.append(float(starts[0] + ends[0]))
            body = [i for i, side in enumerate(windows.sequence_ids(at)) if side == 1]
            for score, first, last in _best(starts[body], ends[body]):
                span = (offsets[body[first]][0], offsets[body[last]][1])
                scores[span] = max(score, scores.get(span, score))
        # There is no answer only if no window has one.
        scores[None] = min(nulls)
        best = sorted(scores, key=lambda span: -scores[span])[:_KEPT]
        chances = torch.tensor([scores[span] for span in best]).softmax(0).tolist()
        return list(zip(chances, best, strict=True))

    def _windows(self, question: str, passage: str) -> Any:
        size = min(self.window, self.tokenizer.model_max_length)
        # RoBERTa spends two of its positions on padding.
        size = min(size, getattr(self.model.config, "max_position_embeddings", size + 2) - 2)
        settings = {"return_offsets_mapping": True, "split_special_tokens": True, "verbose": False}
        pieces = self.tokenizer(question, add_special_tokens=False, **settings)["offset_mapping"]
        if len(pieces) > size // 4:  # What a rambling question asks for is at its end.
            question = question[pieces[-(size // 4)][0] :]
        return self.tokenizer(
            question,
            passage,
            truncation="only_second",
            max_length=size,
            stride=min(self.overlap, size // 3),
            return_overflowing_tokens=True,
            **settings,
        )


def _best(starts: Tensor, ends: Tensor) -> Iterator[tuple[float, int, int]]:
    """The scores, first pieces and last pieces of one window's best spans."""
    allowed = starts.new_ones(len(starts), len(ends)).triu().tril(_MAX_SPAN - 1).bool()
    scores = (starts[:, None] + ends)[allowed]
    top = scores.topk(min(_KEPT, len(scores)))
    places = allowed.nonzero()[top.indices].tolist()
    for score, (first, last) in zip(top.values.tolist(), places, strict=True):
        yield score, first, last
