"""Asks for the early steps of a word problem, in the words of its workings.

"Ida had 5 + 9 = 14 pens." becomes "How many pens did Ida have?". The story's other numbers are
then distractors, which the word problems themselves hardly have.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...datasets import read_items
from ...examples import TrainingExample
from .workings import word_problem_example

_WORDS = r"[A-Za-z][A-Za-z' -]*"
_OPENING = re.compile(
    r"(?:(?:so|then|thus|therefore|first|next|and|now|(?:that|this) means(?: that)?),? )+", re.I
)
_STATEMENT = re.compile(
    rf"(?:(?P<setting>{_WORDS}), )?(?P<told>{_WORDS}) [\d$(.](?:(?!because|since)[^<=,])*= ?"
    r"(?P<money>\$)?<<[^=>]+=(?P<result>[\d.]+)>>\$?[\d,.]*\d(?: (?P<rest>[A-Za-z' ]+))?\.?"
)
_AUXILIARY = re.compile(
    r"(?P<subject>.+?) (?P<verb>is|are|was|were|will|would|can|must)\b(?P<rest>.*)"
)
_SIMPLE_VERB = re.compile(r"(?P<subject>\S+) (?P<verb>has|had|have|[a-z]+[^aiosuh]s)\b(?P<rest>.*)")
_HAVE = {"has": "does", "had": "did", "have": "do"}
_NO_QUESTION = re.compile(
    r"\b(?:because|since|if|which|so|let|find|by|we|you|equals?|twice|half|times|[b-hj-z])\b", re.I
)
_AFTER_NOUN = re.compile(
    r"(?:\A| )(?=(?:in|on|at|for|to|from|left|per|each|a|after|before|than|with|altogether)\b)"
)
_UNFINISHED = re.compile(r"\b(?:of|an?|the|first|only|bought)\Z|\bha[sd] \w+(?:ed|en|id|nt)\b")
_FIGURE = re.compile(r"\d+(?:\.\d+)?")
_MOST_STEPS = 2


def examples(data: Path) -> Iterator[TrainingExample | None]:
    for item in read_items(data / "gsm8k_train.jsonl"):
        lines = [line.strip() for line in item.derivation.splitlines() if "=" in line]
        asked = [question_of(line) for line in lines]
        questions = [each and each[0] for each in asked]
        for at, each in enumerate(asked[:-1]):
            if each and questions.count(each[0]) == 1 and (used := _needed(lines[: at + 1])):
                step = replace(item, question=each[0], answers=((each[1],),), derivation=used)
                yield word_problem_example(step)


def _needed(lines: list[str]) -> str | None:
    """The last line and those whose results it uses, unless they are too many."""
    needed = lines[-1:]
    for line in reversed(lines[:-1]):
        operands = {n for later in needed for n in _FIGURE.findall(later.rpartition("=")[0])}
        if operands & {*_FIGURE.findall(line.rpartition("=")[2])}:
            needed.insert(0, line)
    return "\n".join(needed) if len(needed) <= _MOST_STEPS else None


def question_of(line: str) -> tuple[str, str] | None:
    """The question that a line of workings answers, and the answer."""
    opening = _OPENING.match(line)
    found = _STATEMENT.fullmatch(line, opening.end() if opening else 0)
    if not found or _NO_QUESTION.search(" ".join(found.groups(default="")[:2])):
        return None
    told, after = found["told"].removesuffix(" a total of"), found["rest"] or ""
    if " " not in told or _UNFINISHED.search(told) or _NO_QUESTION.search(after):
        return None
    noun, *later = _AFTER_NOUN.split(after, maxsplit=1)
    if not (noun or found["money"] or told.endswith((" is", " was"))):
        return None
    asking = f"how much {noun}" if found["money"] else f"how many {noun}"
    setting = _lowered(found["setting"] or "")
    words = " ".join((_asked(_lowered(told), asking), *later, setting)).split()
    question = " ".join(words)
    return f"{question[0].upper()}{question[1:]}?", found["result"]


def _asked(told: str, asking: str) -> str:
    if parts := _AUXILIARY.fullmatch(told):
        if parts["subject"].startswith("the ") and not parts["rest"]:
            asking = "what"
        return f"{asking} {parts['verb']} {parts['subject']} {parts['rest']}"
    if parts := _SIMPLE_VERB.fullmatch(told):
        verb = parts["verb"]
        auxiliary, plain = (_HAVE[verb], "have") if verb in _HAVE else ("does", verb[:-1])
        return f"{asking} {auxiliary} {parts['subject']} {plain} {parts['rest']}"
    return f"{told} {asking}"


def _lowered(words: str) -> str:
    """Without the capital of a sentence's start, unless that is a name's."""
    common = r"\A(?:The|There|He|She|They|It|His|Her|Their|Each|In|On|At|For|After|An?)\b"
    return re.sub(common, lambda word: word[0].lower(), words)
