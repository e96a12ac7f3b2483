"""Bytes to text, however an editor saved them."""

import codecs

_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}


def as_text(data: bytes, declared: str | None = None) -> str:
    """What a file declares comes after UTF-8, because editors re-save a file and leave its declaration."""
    marked = next((name for mark, name in _MARKED.items() if data.startswith(mark)), None)
    for encoding in filter(None, (marked, "utf-8-sig", declared)):
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return data.decode("cp1252", errors="replace")
