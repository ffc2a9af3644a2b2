"""Names the format of a file that Affray does not read, so that the refusal can say what it is."""

import re
from pathlib import PurePath

from ledger.kernel.refusal import Refusal

SAVE_AS_TEXT = "Save it as plain text or CSV, in UTF-8 if there is a choice."
ZIP = b"PK\x03\x04"
# The first that fits wins. Each gives how the file starts, and something that it holds.
_DOCUMENTS = (
    (ZIP, b"xl/workbook.xml", "an Excel workbook"),
    (ZIP, b"xl/workbook.bin", "a binary Excel workbook (.xlsb)"),
    (ZIP, b"word/document", "a Word document"),
    (ZIP, b"opendocument.spreadsheet", "an OpenDocument spreadsheet (.ods)"),
    (ZIP, b"opendocument.text", "an OpenDocument text (.odt)"),
    (ZIP, b"Index/Document.iwa", "a Numbers or Pages document"),
    (ZIP, b"", "a zip archive"),
    (b"\xd0\xcf\x11\xe0", b"", "an old or password-protected Office file (.xls or .doc)"),
    (b"%PDF", b"", "a PDF"),
    (b"{\\rtf", b"", "rich text (.rtf)"),
    (b"SQLite format", b"", "a database"),
    (b"\x89PNG", b"", "a picture"),
    (b"\xff\xd8\xff", b"", "a picture"),
)
# Each has the endings of its files' names, and how its text starts.
_MARKUP = {
    "JSON": ((".json", ".jsonl"), r'(?:```json\s*)?(?:\[\s*)?\{\s*"[^"\n]*"\s*:'),
    "HTML": ((".html", ".htm"), r"<(?:!doctype html|html)"),
    "XML": ((".xml",), r"<\?xml"),
    "YAML": ((".yaml", ".yml"), r"```ya?ml"),
}


def refuse_a_document(data: bytes, name: str) -> None:
    """Refuse a file that is not plain text, if its first bytes say what it is."""
    for start, held, what in _DOCUMENTS:
        if data.startswith(start) and held in data:
            raise Refusal(f"{name} is {what}, not plain text.", SAVE_AS_TEXT)


def refuse_markup(text: str, name: str, hint: str) -> None:
    """Refuse text in a format such as JSON, which would otherwise be misread as a table or as stat blocks."""
    for what, (suffixes, start) in _MARKUP.items():
        if PurePath(name).suffix.lower() in suffixes or re.match(start, text.lstrip(), re.IGNORECASE):
            raise Refusal(f"{name} is {what}, which Affray does not read.", hint)
