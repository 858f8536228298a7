"""Rules that read an American-football report as its scoring plays, to make exact labels."""

from .accidents import is_accident
from .asking import new_examples
from .checking import play_example, same_plays
from .report import plays_of

__all__ = ["is_accident", "new_examples", "play_example", "plays_of", "same_plays"]
