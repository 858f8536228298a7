"""The closed classes of English words that subquestions are cut and joined by."""

import re

AUXILIARY = r"(?:did|does|do|is|are|was|were|has|have|had|will|would)"
PREPOSITION = r"(?:in|on|at|by|for|from|with|during|against|as|to|of|among)"
RANK = r"(?:(?:second|third)[ -])?(?:\w{3,}est|first|second|third|fourth|last|final|\d[a-z]{2})"
PAST_VERB = (
    r"(?:(?<!the )(?-i:[a-z]{2,}ed)|began|became|took|won|lost|fell|left|came"
    r"|went|made|sent|broke|met|gave|set|rose|held|built|fought|led)"
)
DIRECTION = (
    r"(?:go |gone |went )?(?:up|down)|more|less|fewer|above|below|over|under|before|after|early"
    r"|late|(?:earli|lat|soon|high|low|great|cheap|dear|larg|bigg|small|long|short|old|young)er"
    r"|rise|risen|fall|fallen|drop|grow|grown|shrink|shrunk|gain|lose|(?:in|de)creased?"
)
PLAIN_ADJECTIVE = {
    "longer": "long", "shorter": "long", "older": "old", "younger": "old", "taller": "tall",
    "higher": "high", "lower": "high", "larger": "large", "smaller": "large", "bigger": "big",
    "farther": "far", "further": "far", "faster": "fast", "slower": "fast", "heavier": "heavy",
    "lighter": "heavy", "wider": "wide", "deeper": "deep",
}  # fmt: skip


def search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def tidy(text: str) -> str:
    """Joined pieces as a question."""
    text = re.sub(r" (?=[,;:]|['’]s\b)", "", " ".join(text.split())).strip(" ,;:?")
    text = re.sub(r"\b(the) the\b", r"\1", text)
    return f"{text[:1].upper()}{text[1:]}?"
