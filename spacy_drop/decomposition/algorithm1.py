"""Algorithm 1 of Al-Negheimish et al. (2021), as printed: subquestions from a dependency parse."""

from collections.abc import Sequence
from dataclasses import dataclass

COMPARATIVE_TAGS = ("JJR", "RBR")


@dataclass(frozen=True, slots=True)
class ParsedWord:
    """A token with its Penn Treebank tag, and its parent's index (its own, for a root)."""

    text: str
    space: bool
    tag: str
    head: int


def algorithm_1(
    tokens: Sequence[ParsedWord], pointers: tuple[int, int, int, int]
) -> tuple[str, str]:
    """The two subquestions, given the first and last token of each entity.

    The paper's known fault is kept: the climb of lines 13 to 18 can remove the final verb.
    """
    p1, p2, p3, p4 = pointers
    if not 0 <= p1 <= p2 <= p3 <= p4 < len(tokens):
        raise ValueError(
            f"Expected pointers with 0 <= p1 <= p2 <= p3 <= p4 < {len(tokens)}, got {pointers}."
        )
    # Lines 2 to 9.
    part1 = [i for i in range(p1) if tokens[i].tag not in COMPARATIVE_TAGS]
    ent1 = range(p1, p2 + 1)
    middle = list(range(p2 + 1, p3))
    ent2 = range(p3, p4 + 1)
    part2 = range(p4 + 1, len(tokens))

    # Lines 10 to 18. The paper's `head` and `i` are one index here.
    head = previous = _parent(tokens, ent2)
    while head in middle and previous - head <= 1:
        middle.remove(head)
        previous, head = head, tokens[head].head

    # Lines 19 and 20.
    return (
        _join(tokens, [*part1, *ent1, *middle, *part2]),
        _join(tokens, [*part1, *ent2, *middle, *part2]),
    )


def _parent(tokens: Sequence[ParsedWord], span: range) -> int:
    """The parent of a span's root, which, as in spaCy, is its word highest in the tree."""
    return tokens[min(span, key=lambda i: _depth(tokens, i))].head


def _depth(tokens: Sequence[ParsedWord], index: int) -> int:
    seen = set()
    while index not in seen:
        seen.add(index)
        index = tokens[index].head
    return len(seen)


def _join(tokens: Sequence[ParsedWord], indices: Sequence[int]) -> str:
    pieces = []
    for position, index in enumerate(indices):
        word = tokens[index]
        if position and indices[position - 1] == index - 1:
            spaced = tokens[index - 1].space
        else:
            # New neighbours are parted, unless the word clings to whatever precedes it: "?", "'s".
            clings = index > 0 and not tokens[index - 1].space and not word.text[:1].isalnum()
            spaced = position > 0 and not clings
        pieces.append(f" {word.text}" if spaced else word.text)
    return "".join(pieces)
