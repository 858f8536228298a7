"""The modules that move attention: `find`, `filter`, and `find-num` or `find-date`."""

from dataclasses import dataclass, replace
from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional

from .alignment import LABEL_KINDS
from .batch import NEVER, EncodedBatch, distance_bucket, rows
from .classifier import SLOTS, Plan
from .labels import LabelContext, MentionBatch

REACH = 7
WINDOW = 10
"""W of equation 10."""
_STEPS, _SIDE_GAIN, _WORDING_GAIN, _LACKING_GAIN = 5, 2.0, 4.0, 6.0
_MAX_ATTENDED = 768
"""In a longer text, only the most attended pieces are aligned, so that the cost stays linear."""


@dataclass(frozen=True)
class Additions:
    """The three additions of the question-aware paper."""

    question_weight: float = 0.5
    """1 - λ of equation 7. At 0 the interpreter does not see the question."""
    positional_constraint: bool = True
    """Equations 8 and 9."""
    auxiliary_loss: Literal["sentence", "window"] = "sentence"
    """Equation 11, or equation 10."""

    def close(self, offset: Tensor, same_sentence: Tensor) -> Tensor:
        """Where the auxiliary loss wants attention to stay."""
        return same_sentence if self.auxiliary_loss == "sentence" else offset.abs() <= WINDOW


@dataclass(frozen=True)
class Found:
    """What `find` hands on."""

    states: Tensor
    """(B, T, inner)"""
    question: Tensor
    """(B, S, Q): log attention."""
    passage: Tensor
    """(B, S, T): log attention."""
    slots: Tensor
    """(B, S, inner): a summary of each slot's words."""
    kept: Tensor
    """(B, T): the log of the gate that `filter` put on each piece."""
    lacking: Tensor
    """(B, S, 2): how likely the passage has nothing for a slot's words, and for any word."""


@dataclass(frozen=True)
class Mentions:
    """M mentions of one kind, after the null one."""

    one: Tensor
    """(B, S, M + 1): the log probability of being the mention that a slot means."""
    gates: Tensor
    """(B, S, M): the logit of belonging to the set that a slot means."""
    auxiliary: Tensor
    """The auxiliary loss, summed over the batch."""


class Nearness(nn.Module):
    """A learned bias by distance and shared sentence, which starts by favouring what is near."""

    def __init__(self) -> None:
        super().__init__()
        falling = -0.5 * torch.arange(-REACH, REACH + 1).abs()
        self.bias = nn.Parameter(torch.cat([falling, falling + 1.5]))

    def forward(self, offset: Tensor, same_sentence: Tensor) -> Tensor:
        index = distance_bucket(offset, REACH) + (2 * REACH + 1) * same_sentence
        return functional.embedding(index, self.bias[:, None])[..., 0]


class Side(nn.Module):
    """Lets a mention say where its label stands: on which side, and how many mentions or clauses
    away. Distance alone cannot tell "May 12, June 30" from "12 in May, 30 in June".
    """

    def __init__(self, inner: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(inner, 4 * _STEPS))

    def forward(self, mentions: Tensor, after: Tensor, passed: Tensor) -> Tensor:
        """`mentions` is (..., inner). For P pieces, `after` is (..., P), and `passed` (..., P, 2)
        is their `Alignment.passed` less the mention's.
        """
        index = passed.abs().clamp(max=_STEPS - 1) + _STEPS * after[..., None]
        by_mentions, by_clauses = (_SIDE_GAIN * mentions @ self.weight).chunk(2, -1)
        return by_mentions.gather(-1, index[..., 0]) + by_clauses.gather(-1, index[..., 1])


class Fit(nn.Module):
    """Scores how well each candidate fits each slot, once for each of `uses`."""

    def __init__(self, inner: int, uses: int) -> None:
        super().__init__()
        self.shift = nn.Linear(inner, inner)
        self.gain = nn.Linear(inner, inner)
        self.out = nn.Parameter(0.02 * torch.randn(SLOTS, inner, uses))
        self.shared = nn.Linear(inner, uses)

    def forward(self, candidates: Tensor, slots: Tensor) -> Tensor:
        """(B, M, inner) and (B, S, inner) give (B, S, M, uses)."""
        gain, shift = 1 + self.gain(slots)[:, :, None], self.shift(slots)[:, :, None]
        joint = functional.gelu(candidates[:, None] * gain + shift)
        result: Tensor = joint @ self.out + self.shared(joint)
        return result


class Find(nn.Module):
    """find(Q) → P: the rows of a question-to-passage attention, mixed by Q."""

    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, inner)
        self.query = nn.Linear(inner, inner, bias=False)
        self.same_word = nn.Parameter(torch.tensor([5.0]))
        self.roles = nn.Parameter(0.3 * torch.randn(SLOTS, inner))

    def similarity(self, batch: EncodedBatch, states: Tensor) -> Tensor:
        """(B, Q, T)"""
        stems = batch.padded(lambda alignment: alignment.stems)
        asked = rows(stems, batch.question_pieces)[..., None]
        scores = self.query(rows(states, batch.question_pieces)) @ states.transpose(1, 2)
        same = (asked == stems[:, None]) & (asked > 0)
        result: Tensor = scores * states.shape[-1] ** -0.5 + self.same_word * same
        return result.masked_fill(~batch.in_passage[:, None], NEVER)

    def forward(self, batch: EncodedBatch, plan: Plan) -> Found:
        states = self.project(batch.hidden)
        weights, unmatched = plan.slots.exp(), plan.unmatched.sigmoid()[:, None]
        passage = _log(weights @ self.similarity(batch, states).softmax(-1))
        slots = weights @ rows(states, batch.question_pieces) + self.roles
        own = (weights * unmatched).sum(-1)
        lacking = torch.stack([own, unmatched.amax(-1).expand_as(own)], -1)
        return Found(states, plan.slots, passage, slots, torch.zeros_like(passage[:, 0]), lacking)


class Filter(nn.Module):
    """filter(Q, P) → P: gates each piece by a condition, and renormalises."""

    def __init__(self, inner: int) -> None:
        super().__init__()
        self.gate = nn.Parameter(torch.zeros(3, inner))
        self.bias = nn.Parameter(torch.tensor([2.0]))

    def forward(self, batch: EncodedBatch, found: Found, condition: Tensor) -> Found:
        """`condition` is (B, Q) log attention. What it lacks of 1 is the chance of no condition."""
        weights = condition.exp()[:, None]
        chance = weights.sum(-1).clamp(1e-6, 1)
        words = weights @ rows(found.states, batch.question_pieces) / chance[..., None]
        on_words, on_piece, on_both = self.gate
        logits = words @ on_words + (found.states * (on_piece + on_both * words)).sum(-1)
        kept = _log(1 - chance + chance * (logits + self.bias).sigmoid())
        return replace(found, passage=(found.passage + kept[:, None]).log_softmax(-1), kept=kept)


class FindMention(nn.Module):
    """find-num(P, Q) or find-date(P, Q): equations 1 to 9.

    Learned terms are added to the paper's scores: nearness, side, the fit to the slot, and how
    much of the slot's wording the mention's labels have.
    """

    def __init__(self, width: int, inner: int, additions: Additions) -> None:
        super().__init__()
        self.additions = additions
        self.project = nn.Linear(width, inner)
        self.bilinear = nn.Linear(inner, inner, bias=False)
        self.nearness = Nearness()
        self.side = Side(inner)
        self.fit = Fit(inner, 2)
        self.null = nn.Parameter(torch.tensor([-3.0]))
        self.lacking = nn.Parameter(torch.zeros(2))
        self.gate = nn.Parameter(torch.tensor([0.3, -0.5]))
        self.context = LabelContext(inner)
        self.wording = nn.Parameter(torch.zeros((LABEL_KINDS + 1) * 2))

    def forward(self, batch: EncodedBatch, found: Found, among: MentionBatch) -> Mentions:
        at, last = among.bounds.unbind(-1)
        mentions = self.project(rows(batch.hidden, at) + rows(batch.hidden, last)) / 2
        mentions = mentions + self.context(batch, found.states, among)
        keys = self.bilinear(mentions).transpose(1, 2) * mentions.shape[-1] ** -0.5
        prior = torch.where(at > 0, 0.0, NEVER)
        prior = torch.cat([self.null.expand(len(at), 1), prior[:, 1:]], 1)[:, None]
        shared = torch.einsum("bsq,bmkq->bsmk", found.question.exp(), among.asked)
        worded = _WORDING_GAIN * shared @ self.wording.view(-1, 2)
        fit, membership = (self.fit(mentions, found.slots) + worded).unbind(-1)
        doubt = _LACKING_GAIN * found.lacking @ self.lacking
        fit = torch.cat([fit[..., :1] + doubt[..., None], fit[..., 1:]], -1)

        strongest = found.passage.amax(1)
        pieces = strongest.topk(min(_MAX_ATTENDED, strongest.shape[1])).indices
        offset = at[:, None] - pieces[..., None]
        same = rows(batch.sentences, pieces)[..., None] == rows(batch.sentences, at)[:, None]
        scores = rows(found.states, pieces) @ keys  # equation 1
        if self.additions.positional_constraint:
            scores = scores * same  # equations 8 and 9
        apart = rows(batch.passed, pieces)[:, None] - rows(batch.passed, at)[:, :, None]
        side = self.side(mentions, offset.mT < 0, apart).mT
        scores = scores + (self.nearness(offset, same) + side) * (at > 0)[:, None] + prior
        attention = found.passage.gather(2, pieces[:, None].expand(-1, SLOTS, -1))
        chances = _mixed(attention.softmax(-1), scores, fit)  # equations 2 and 3

        if weight := self.additions.question_weight:
            asked = rows(found.states, batch.question_pieces) @ keys + prior  # equation 4
            from_question = _mixed(found.question.exp(), asked, fit)  # equations 5 and 6
            chances = (1 - weight) * chances + weight * from_question  # equation 7

        one = _log(chances)
        relative = (one - one.amax(-1, keepdim=True)).clamp(min=-8)
        gates = membership + self.gate[0] * relative + self.gate[1] + rows(found.kept, at)[:, None]
        close = self.additions.close(offset, same)
        close = close & (at > 0)[:, None] & rows(batch.in_passage, pieces)[..., None]
        return Mentions(one, gates[..., 1:], _concentration(scores, close))


def _mixed(attention: Tensor, scores: Tensor, fit: Tensor) -> Tensor:
    """Σᵢ attentionᵢ · softmax(scoresᵢ + fit), as (B, S, M + 1)."""
    alignment = (scores[:, None] + fit[:, :, None]).softmax(-1)
    return (attention[:, :, None] @ alignment)[:, :, 0]


def _concentration(scores: Tensor, close: Tensor) -> Tensor:
    """Equations 10 and 11, averaged over the pieces that have a mention close by."""
    inside = scores.log_softmax(-1).masked_fill(~close, NEVER).logsumexp(-1)
    counted = close.any(-1)
    return -((inside * counted).sum(1) / counted.sum(1).clamp(min=1)).sum()


def _log(chances: Tensor) -> Tensor:
    return (chances + 1e-20).log()
