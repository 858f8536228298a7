"""What is refused, and the checks that refuse it before much work is done."""

from io import BytesIO
from zipfile import ZipFile

MAX_BYTES = 100_000_000
MAX_MARKUP = 30_000_000
"""Bytes of text, HTML or unpacked XML. Pictures do not count."""
MAX_CHARACTERS = 5_000_000
MAX_ROWS = 100_000
MAX_CELLS = 1_000_000
MAX_PAGES = 1_000

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Unreadable(ValueError):
    """Why a file cannot be read, in words for its user."""


def encrypted() -> Unreadable:
    return Unreadable("It is encrypted. Save a copy without the password.")


def check_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise Unreadable(f"It is too large: it has more than {limit:,} {unit}. Split it.")


def check_office_file(data: bytes) -> None:
    """Refuse a Word or Excel file that is encrypted or that expands hugely."""
    if data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in data:
            raise encrypted()
        raise Unreadable("It is in the format of Office 2003. Save it as .docx or .xlsx.")
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()  # zipfile never unpacks more than a part's stated size
    markup = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    check_size(sum(part.file_size for part in markup), MAX_MARKUP, "bytes of XML when unpacked")
    check_size(sum(part.file_size for part in parts), 2 * MAX_BYTES, "bytes when unpacked")
