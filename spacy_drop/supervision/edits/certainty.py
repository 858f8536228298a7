"""What is known of a lesson before it is edited."""

from ...programs.grammar import Program
from ...programs.lessons import Grounding, Lesson, MentionPick
from ...programs.values import Value
from ...text.case import Case, read_case
from ..replay import replay

DOUBT = -1.0
"""A rival grounding of more weight than this puts the best one in doubt."""
CHOICES = {"larger": "smaller", "earlier": "later", "told_earlier": "told_later"}
CHOICES |= {opposite: name for name, opposite in CHOICES.items()}


def case_of(lesson: Lesson) -> Case:
    return read_case(lesson.question, lesson.passage)


def result_of(lesson: Lesson) -> Value | None:
    return replay(lesson.groundings[0], case_of(lesson), lesson.pointers)


def sure_grounding(lesson: Lesson) -> Grounding | None:
    """The best grounding, if it has no close rival and leaves no pick open."""
    best, *rivals = lesson.groundings
    unsettled = any(p.drawn or (isinstance(p, MentionPick) and p.free) for p in best.picks)
    return None if unsettled or any(r.weight - best.weight > DOUBT for r in rivals) else best


def is_choice(program: Program) -> bool:
    """For a lesson with pointers, where a plain span is a comparison that no rule grounded."""
    return program.operation in CHOICES or program.name == "span"
