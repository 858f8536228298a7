"""Times the scanner on repetitive text, where a pattern that backtracks would be quadratic."""

import time

from spacy_drop.text.clean import clean
from spacy_drop.text.question import split
from spacy_drop.text.scan import scan

PIECES = ["9", "1,", ",000", " 000", ".", "a.", "a", "&", "one ", "3 May ", "Q: ", "? ", "1-"]
PIECES += ["1m men 2m ", ", in millions: 1", "12:30-", "1h ", "(1) ", "Rooms 1, ", "A-1", "1."]
LENGTHS = (20_000, 200_000)


def seconds(piece: str, length: int) -> float:
    text = "1" + piece * (length // len(piece))
    start = time.process_time()
    split(text)
    scan(clean(text).text)
    return time.process_time() - start


if __name__ == "__main__":
    print(f"{'seconds for':<20}", *(f"{length:>10,}" for length in LENGTHS))
    for piece in PIECES:
        print(f"{piece!r:<20}", *(f"{seconds(piece, length):>10.2f}" for length in LENGTHS))
