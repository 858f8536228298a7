"""The four pointers of the reasoning-templates paper (section 3.1)."""

from collections.abc import Sequence

from torch import Tensor, nn

from ..examples import TrainingExample
from .batch import NEVER, EncodedBatch, rows


class Pointers(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.Linear(width, 4)

    def forward(self, batch: EncodedBatch) -> Tensor:
        """log Y, where Y = softmax(UW) over the question's pieces: (B, 4, Q)."""
        pieces = batch.question_pieces
        logits = self.weights(rows(batch.hidden, pieces))
        logits = logits + rows(batch.span_bounds, pieces).repeat(1, 1, 2)
        result: Tensor = logits.masked_fill(pieces[..., None] == 0, NEVER).transpose(1, 2)
        return result.log_softmax(-1)


def best_pointers(scores: Tensor) -> tuple[list[int], float]:
    """The jointly likeliest p1 ≤ p2 ≤ p3 ≤ p4 from (4, Q) log probabilities, and its chance."""
    total, choices = scores[0], []
    for row in scores[1:]:
        best, choice = total.cummax(0)
        total = best + row
        choices.append(choice)
    path = [int(total.argmax())]
    for choice in reversed(choices):
        path.insert(0, int(choice[path[0]]))
    return path, float(total.max().exp())


def pointer_loss(
    scores: Tensor, batch: EncodedBatch, examples: Sequence[TrainingExample]
) -> Tensor:
    loss = scores.new_zeros(())
    for b, (example, alignment) in enumerate(zip(examples, batch.alignments, strict=True)):
        pieces = [piece for extent in example.pointers for piece in alignment.pieces(extent)]
        if pieces:
            gold = [max(piece - alignment.first_of_question, 0) for piece in pieces]
            loss = loss - scores[b, [0, 1, 2, 3], gold].mean()
    return loss
