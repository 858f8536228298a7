"""`drop_answer`: picks among the candidates, or declines."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..extensions import record, write
from ..records import Alternative, Reasoning
from .candidates import Choice
from .confidence import confidence, features
from .declining import doubt, reason
from .storage import Stored
from .weighing import Pooled, Verdict, Way, direct_ways, weigh
from .workspace import Workspace, close, needed, workspace_of

Scorer = Callable[[Iterable[Example]], dict[str, Any]]
_ALTERNATIVES, _LEAST_CHANCE = 3, 0.005


class DropAnswer(Stored, Pipe):
    def __init__(
        self,
        name: str,
        scorer: Scorer | None,
        threshold: float,
        decline_above: float,
        decomposed_weight: float,
        composed_weight: float,
    ) -> None:
        self.name, self.scorer, self.threshold = name, scorer, threshold
        self.decline_above = decline_above
        self.decomposed_weight, self.composed_weight = decomposed_weight, composed_weight
        self.cfg = {"calibration": {"chance": 1.0}}

    def __call__(self, doc: Doc) -> Doc:
        work, source = workspace_of(doc, self.name), record(doc)["source"]
        if source:
            reasoning = self.decide(doc, work) if work else Reasoning(declined=source["refused"])
            write(doc, answer=", ".join(reasoning.parts) or None, reasoning=reasoning.to_dict())
            doc.spans[source["evidence_key"]] = _evidence_spans(doc, reasoning)
            close(doc)
        return doc

    def decide(self, doc: Doc, work: Workspace) -> Reasoning:
        choice = needed(work.choice, "drop_template_classifier", self.name)
        structure = needed(work.encoding, "drop_encoder", self.name).batch.alignments[0].structure
        verdict = self._verdict(doc, work, choice)
        guesses = _alternatives(verdict.answers)
        if not verdict.answers or verdict.decline.chance > self.decline_above:
            decline = verdict.decline.best if verdict.decline.ways else None
            found = decline.reasoning(work.source) if decline else Reasoning()
            return replace(
                found, confidence=0.0, declined=reason(decline, choice), alternatives=guesses
            )
        best, described = (
            verdict.answers[0].best.reasoning(work.source),
            features(verdict, work.draft, choice, structure),
        )
        write(doc, features=described)
        sure = confidence(described, self.cfg["calibration"])
        if sure >= self.threshold:
            return replace(best, confidence=sure, alternatives=_alternatives(verdict.answers[1:]))
        return Reasoning(
            confidence=sure,
            declined=doubt(sure, self.threshold, choice),
            program=best.program,
            steps=best.steps,
            alternatives=guesses,
        )

    def _verdict(self, doc: Doc, work: Workspace, choice: Choice) -> Verdict:
        found = needed(work.candidates, "nmn_numeric", self.name)
        ways = direct_ways(found, choice.chances, self.composed_weight)
        subanswers, decomposition = work.subanswers, work.decomposition
        if not (subanswers and decomposition):
            return weigh(ways)
        share, programs = self.decomposed_weight, decomposition.programs
        shares = {
            name: share
            * sum(choice.chances[name] * c.outcome.chance for c in found if c.template == name)
            for name in programs
        }
        left = {name: p * (1 - share * (name in programs)) for name, p in choice.chances.items()}
        kept = direct_ways(found, left, self.composed_weight)
        if not subanswers.wanted:
            if not weigh(kept).could_change(sum(shares.values()), self.decline_above):
                return weigh(ways)
            write(doc, subanswers=subanswers.to_data())
        if not (decomposed := subanswers.candidates()):
            return weigh(ways)
        if decomposition.overrides:
            return weigh(Way(one.outcome.chance, one) for one in decomposed)
        return weigh([*(Way(shares[c.template] * c.outcome.chance, c) for c in decomposed), *kept])


def _alternatives(answers: list[Pooled]) -> tuple[Alternative, ...]:
    return tuple(
        Alternative(", ".join(value.parts), answer.chance)
        for rank, answer in enumerate(answers[:_ALTERNATIVES])
        if (value := answer.best.outcome.value) and (not rank or answer.chance >= _LEAST_CHANCE)
    )


def _evidence_spans(doc: Doc, reasoning: Reasoning) -> list[Span]:
    """Each piece of evidence once, under the name of the first step that uses it."""
    labels: dict[tuple[int, int], str] = {}
    for step in reasoning.steps:
        for evidence in step.evidence:
            labels.setdefault((evidence.start, evidence.end), step.operation)
    spans = (doc.char_span(*at, label, alignment_mode="expand") for at, label in labels.items())
    return [span for span in spans if span is not None]
