"""Turns the bytes of a file into text."""

import re
from pathlib import PurePath

from ledger.kernel.refusal import Refusal
from ledger.model.words import listed
from ledger.readers.files import formats

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "mac-roman")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_HINT = f"Save it as UTF-8, or name its encoding with --encoding: {listed(_CODE_PAGES, 'or')}, say."


def detect_encoding(data: bytes, candidates: tuple[str, ...]) -> str:
    """Return the candidate that chardet picks for the data, or UTF-8 if it picks none."""
    import chardet

    result = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=candidates, no_match_encoding="utf-8", compat_names=False
    )
    return result["encoding"] or "utf-8"


def decode(data: bytes, name: str, encoding: str | None, notes: list[str]) -> str:
    """Return the text, with every line ending as a newline. `notes` names any detected encoding but UTF-8."""
    formats.refuse_a_document(data, name)
    used = encoding or detect_encoding(data, UNICODE + _CODE_PAGES)
    text = _decode_or_refuse(data, name, used)
    if "\0" in text:
        raise _wrong_encoding(name, encoding) if encoding else _not_plain_text(name)
    if not encoding and used not in ("ascii", "utf-8", "utf-8-sig"):
        advice = "If any letters are wrong, save it as UTF-8, or give --encoding."
        notes.append(f"{PurePath(name).name} is not in UTF-8, and was read as {used}. {advice}")
    return _tidied(text)


def _decode_or_refuse(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as problem:
        line = _tidied(data[: problem.start].decode("latin-1")).count("\n") + 1
        raise _wrong_encoding(f"{name}, line {line},", encoding) from None
    except (LookupError, ValueError):
        hint = f"Try {listed(['utf-8', *_CODE_PAGES], 'or')}."
        raise Refusal(f'There is no encoding "{encoding}".', hint) from None


def _tidied(text: str) -> str:
    """Turn every line ending into a newline, and drop byte-order marks, colour codes and DOS's end-of-file mark."""
    plain = _COLOUR_CODE.sub("", text).replace("\ufeff", "").rstrip("\x1a")
    return re.sub("\r+\n|\r", "\n", plain)


def _wrong_encoding(place: str, encoding: str) -> Refusal:
    return Refusal(f"{place} is not text in {encoding}.", _HINT)


def _not_plain_text(name: str) -> Refusal:
    return Refusal(f"{name} is not plain text.", formats.SAVE_AS_TEXT)
