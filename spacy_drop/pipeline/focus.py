"""`drop_focus`: drafts an answer, and narrows the text to be read to what matters for it.

The network is more often right on a short text that holds the evidence than on a whole document.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..extensions import write
from ..programs.values import Several
from .encoder import DropEncoder
from .head import HeadPipe
from .source import Source
from .weighing import Verdict, direct_ways, weigh
from .workspace import Workspace, attach, close, workspace_of

_RIVALS = 3
"""The evidence of so many of the draft's answers is kept."""
_COMPOSED_WEIGHT = 0.7


class DropFocus(Pipe):
    """A draft is made on a Doc of its own, by the trained components that follow."""

    def __init__(self, nlp: Language, name: str, longer_than: int) -> None:
        self.nlp, self.name, self.longer_than = nlp, name, longer_than

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        pairs, ahead = tee((doc, self._blank(doc)) for doc in stream)
        drafts: Iterable[Doc] = (blank for _, blank in ahead)
        for _, component in self.nlp.pipeline:
            if isinstance(component, DropEncoder | HeadPipe):
                drafts = component.pipe(drafts, batch_size=batch_size)
        for draft in drafts:
            # An error handler may have dropped some drafts. Their Docs are read whole.
            for doc, blank in pairs:
                yield self._focused(doc, draft) if blank is draft else doc
                if blank is draft:
                    break
        yield from (doc for doc, _ in pairs)

    def _focused(self, doc: Doc, draft: Doc) -> Doc:
        drafted, work = workspace_of(draft, self.name), workspace_of(doc, self.name)
        close(draft)
        if work and drafted and drafted.choice and drafted.candidates:
            ways = direct_ways(drafted.candidates, drafted.choice.chances, _COMPOSED_WEIGHT)
            work.draft = weigh(ways)
            work.source = _narrowed(work.source, work.draft)
        return doc

    def _blank(self, doc: Doc) -> Doc:
        """It has nothing to answer, unless a draft is worth its pass of the encoder."""
        blank, work = Doc(doc.vocab), workspace_of(doc, self.name)
        write(blank, source=None)
        if work and self._gains(work.source):
            attach(blank, Workspace(work.source))
        return blank

    def _gains(self, source: Source) -> bool:
        """One paragraph gains nothing, and a sample of a long table must stay as it was drawn."""
        problem = source.problem
        shown = [problem.document.segments[index] for index in problem.shown]
        laid_out = shown[0].block != shown[-1].block and not problem.samples
        return laid_out and sum(one.end - one.start for one in shown) > self.longer_than


def _narrowed(source: Source, draft: Verdict) -> Source:
    values = [step.value for one in draft.answers[:_RIVALS] for step in one.best.outcome.steps]
    evidence = [extent for value in values for extent in value.sources]
    has_sets = any(isinstance(value, Several) for value in values)
    return replace(source, problem=source.shortlister.narrowed(source.problem, evidence, has_sets))
