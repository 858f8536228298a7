"""How a confidence is shown to a reader."""

UNSURE_BELOW = 0.7


def as_percent(chance: float) -> str:
    """Never 100%, since no answer is certain."""
    return f"{min(chance, 0.99):.0%}"
