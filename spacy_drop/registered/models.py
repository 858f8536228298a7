"""The architectures that a config can name."""

from functools import partial
from typing import Any, Literal

from spacy.util import registry
from thinc.api import Model


@registry.architectures("spacy_drop.PairEncoder.v1")
def build_pair_encoder(
    name: str,
    rank: int = 32,
    frozen_layers: int = 1,
    window: int = 512,
    overlap: int = 128,
    fast: bool = True,
) -> Model[Any, Any]:
    from ..ml.encoder import PairEncoder

    return PairEncoder(name, rank, frozen_layers, window, overlap, fast)


@registry.architectures("spacy_drop.TemplateClassifier.v1")
def build_template_classifier(inner: int = 256) -> Model[Any, Any]:
    from ..ml.heads import Head
    from ..nn.classifier import Classifier

    return Head("template_classifier", partial(Classifier, inner=inner))


@registry.architectures("spacy_drop.FourPointers.v1")
def build_four_pointers() -> Model[Any, Any]:
    from ..ml.heads import Head
    from ..nn.pointers import Pointers

    return Head("four_pointers", Pointers)


@registry.architectures("spacy_drop.SpanReader.v1")
def build_span_reader() -> Model[Any, Any]:
    from ..ml.heads import Head
    from ..nn.spans import SpanBounds

    return Head("span_reader", SpanBounds)


@registry.architectures("spacy_drop.ModuleNetwork.v1")
def build_module_network(
    inner: int = 256,
    question_aware: bool = True,
    passage_weight: float = 0.5,
    positional_constraint: bool = True,
    auxiliary_loss: Literal["sentence", "window"] = "sentence",
) -> Model[Any, Any]:
    """`passage_weight` is λ of equation 7, and counts only if `question_aware`."""
    from ..ml.heads import Head
    from ..nn.attention import Additions
    from ..nn.modules import ModuleNetwork

    question_weight = 1 - passage_weight if question_aware else 0.0
    additions = Additions(question_weight, positional_constraint, auxiliary_loss)
    return Head("module_network", partial(ModuleNetwork, inner=inner, additions=additions))
