"""Read text and Markdown."""

import chardet

from .limits import MAX_MARKUP, Unreadable, check_size

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_ENCODINGS += [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)] + ["gb18030"]


def read(data: bytes) -> str:
    check_size(len(data), MAX_MARKUP, "bytes")
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Unreadable("It is not text. Give it the suffix of its format.")
    return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
