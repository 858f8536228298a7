"""The four pointers of the reasoning-templates paper (section 3.1)."""

from collections.abc import Sequence

from torch import Tensor, nn

from ..programs.lessons import Lesson
from .sheet import NEVER, Sheet, rows


class Pointers(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.Linear(width, 4)

    def forward(self, sheet: Sheet) -> Tensor:
        """log Y, where Y = softmax(UW) over the question's pieces: (B, 4, Q)."""
        pieces = sheet.question_pieces
        logits = self.weights(rows(sheet.hidden, pieces))
        logits = logits + rows(sheet.span_bounds, pieces).repeat(1, 1, 2)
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


def pointer_loss(scores: Tensor, sheet: Sheet, lessons: Sequence[Lesson]) -> Tensor:
    loss = scores.new_zeros(())
    for b, (lesson, layout) in enumerate(zip(lessons, sheet.layouts, strict=True)):
        pieces = [piece for extent in lesson.pointers for piece in layout.pieces(extent)]
        if pieces:
            gold = [max(piece - layout.first_of_question, 0) for piece in pieces]
            loss = loss - scores[b, [0, 1, 2, 3], gold].mean()
    return loss
