"""Runs a command of `project.yml`, in which [square brackets] stand for quotes.

spaCy's runner splits a command at its spaces, and on Windows it passes quotes on as text.
"""

import re
import runpy
import sys

_BRACKETED = re.compile(r"\[(.*?)\](?= |$)|(\S+)")


def rejoined(words: list[str]) -> list[str]:
    return [path or word for path, word in _BRACKETED.findall(" ".join(words))]


if __name__ == "__main__":
    sys.argv[1:] = rejoined(sys.argv[1:])
    module = "spacy" if sys.argv[1:2] == ["project"] else "spacy_drop.cli"
    runpy.run_module(module, run_name="__main__")
