"""Tell the question from the passage in a text that holds both."""

import re
from dataclasses import dataclass

from spacy_drop.mentions import Extent
from spacy_drop.text.clean import clean
from spacy_drop.text.sentences import find_sentences, trim

_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would)"
_PREPOSITION = r"(?:(?:in|on|at|by|for|from|to|of|after|during|between|over|about) )?"
_PLAIN_OPENING = (
    rf"{_PREPOSITION}(?:how (?:many|much|long|old|far|often)|what (?:percent\w*|year|date))"
    rf"|which|(?:what|who|when|where|why|how) {_AUXILIARY}|(?:is|are|was|were) there"
)
_PLAINLY_ASKS = re.compile(rf"(?:{_PLAIN_OPENING})\b", re.IGNORECASE)
_MAY_ASK = re.compile(
    rf"(?:{_PLAIN_OPENING}|{_PREPOSITION}(?:what|which|who|whom|whose|how)|{_AUXILIARY}"
    r"|calculate|compute|(?:count|name|list|find|give) the|[^\n.]{1,80}, (?:how many|what))\b",
    re.IGNORECASE,
)
_RUN_ON = re.compile(
    r"(?<=[\w%):] )(?:How (?:many|much|long)|Which|What|Who) (?=[a-z0-9])|(?<=[):] )how many "
)
_WH_WORD = re.compile(r"(?:what|who|whose) ", re.IGNORECASE)
_LABEL = re.compile(
    r"(?<![^\s.?!])(?:\*\*)?(?:(?P<question>question|q)|passage|context|paragraph|text)"
    r" ?:(?:\*\*)?",
    re.IGNORECASE,
)
_ANSWER_PROMPT = re.compile(r"\s(?:answer|a) ?:\Z", re.IGNORECASE)
_ENDS_ASKING = re.compile(r"\?[?!]*\Z")
_ENDS_QUOTING = re.compile(r"\?[\"')]+\Z")


@dataclass(frozen=True, slots=True)
class Split:
    """Where the question and the passage are, without their labels. The passage may be empty."""

    question: Extent
    passage: Extent


def split(text: str) -> Split | None:
    """Find the question that ends or opens a raw text, or that a label marks."""
    cleaned = clean(text)
    plain = _ANSWER_PROMPT.sub("", cleaned.text)
    found = _split_labelled(plain)
    if found is None or found.question.start == found.question.end:
        return None
    return Split(cleaned.original(found.question), cleaned.original(found.passage))


def _split_labelled(text: str) -> Split | None:
    labels = [label for label in _LABEL.finditer(text) if _is_label(text, label)]
    asks = next((label for label in reversed(labels) if label["question"]), None)
    tells = next((label for label in labels if not label["question"]), None)
    if asks and asks is not labels[0] and labels[0]["question"] and labels[0].start() == 0:
        asks = labels[0] if tells is labels[1] else asks  # the passage quotes an interview
    if asks and tells and asks.start() < tells.start():
        return Split(trim(text, asks.end(), tells.start()), trim(text, tells.end(), len(text)))
    start = tells.end() if tells and (tells.start() == 0 or asks) else 0
    if asks is None:
        if tells and not start and _ENDS_ASKING.search(trim(text, 0, tells.start()).of(text)):
            return Split(trim(text, 0, tells.start()), trim(text, tells.end(), len(text)))
        return _split_plain(text, trim(text, start, len(text)))
    rest = trim(text, asks.end(), len(text))
    mark = text.find("?", rest.start, rest.end - 1)
    if asks.start() == 0:
        line_end = text.find("\n", rest.start)
        end = _sentence_end(text, rest, mark) if mark >= 0 else line_end
        if 0 <= line_end < end and _MAY_ASK.match(text, rest.start) and "." in text[line_end:end]:
            end = line_end
        end = rest.end if end < 0 else end
        return Split(trim(text, rest.start, end), trim(text, end, len(text)))
    if mark >= 0 and _sentence_end(text, rest, mark) < rest.end:
        # The label was answered within the passage, as in an interview.
        return _split_plain(text, trim(text, start, len(text)))
    return Split(rest, trim(text, start, asks.start()))


def _is_label(text: str, label: re.Match[str]) -> bool:
    # "This raises the question: why?" has no label.
    before = text[max(0, label.start() - 2) : label.start()]
    opens = not before or before[-1] == "\n" or before.rstrip()[-1:] in ".?!\"')"
    return opens or label[0].startswith(("Question", "Passage", "Context", "Q:"))


def _sentence_end(text: str, within: Extent, position: int) -> int:
    ends = (within.start + sentence.end for sentence in find_sentences(within.of(text)))
    return next(end for end in ends if end > position)


def _split_plain(text: str, body: Extent) -> Split | None:
    sentences = [
        Extent(body.start + sentence.start, body.start + sentence.end)
        for sentence in find_sentences(body.of(text))
    ]
    if not sentences:
        return None
    closing, opening = _closing(text, sentences[-1]), _opening(text, sentences[0])
    # With a question at each end, one is rhetorical: the last, if only the first is plainly put.
    if opening and closing and not opening.overlaps(closing):
        first, last = (_PLAINLY_ASKS.match(text, each.start) for each in (opening, closing))
        asks_amount = first and first[0].lower().startswith(("how m", "how l", "which"))
        closing = None if asks_amount and not last else closing
    if closing:
        return Split(closing, trim(text, body.start, closing.start))
    return Split(opening, trim(text, opening.end, body.end)) if opening else None


def _closing(text: str, sentence: Extent) -> Extent | None:
    start = sentence.start
    if not _PLAINLY_ASKS.match(text, start):
        # The passage may have stopped without a full stop.
        line = text.rfind("\n", start, sentence.end) + 1
        if line and _MAY_ASK.match(text, line) and not _MAY_ASK.match(text, start, line):
            start = line
        elif text.endswith("?") and (run_on := _RUN_ON.search(text, start, sentence.end)):
            start = start if _WH_WORD.match(text, start) else run_on.start()
    words = text[start : sentence.end]
    own_line = text[start - 1 : start] == "\n"
    if _ENDS_ASKING.search(words[-8:]):
        asks = any(character.isalpha() for character in words)
    elif _ENDS_QUOTING.search(words[-8:]):
        asks = bool(_MAY_ASK.match(words))
    elif words.rstrip("\"')").endswith((".", "!")) and not words.lower().endswith("u.s."):
        asks = own_line and bool(_PLAINLY_ASKS.match(words))
    else:
        asks = bool((_MAY_ASK if own_line else _PLAINLY_ASKS).match(words) or _WH_WORD.match(words))
    return Extent(start, sentence.end) if asks else None


def _opening(text: str, sentence: Extent) -> Extent | None:
    words = sentence.of(text)
    if _ENDS_ASKING.search(words[-8:]):
        return sentence if any(character.isalpha() for character in words) else None
    if _ENDS_QUOTING.search(words[-8:]) and _MAY_ASK.match(words):
        return sentence
    line_end = text.find("\n", sentence.start, sentence.end + 1)
    if line_end > 0 and text[line_end - 1] not in ".!:" and _PLAINLY_ASKS.match(words):
        return Extent(sentence.start, line_end)
    return None
