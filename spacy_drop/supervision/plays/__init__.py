"""Rules that read an American-football report as its scoring plays, to make exact labels."""

from .accidents import is_accident
from .asking import new_lessons
from .checking import play_lesson, same_plays
from .report import plays_of

__all__ = ["is_accident", "new_lessons", "play_lesson", "plays_of", "same_plays"]
