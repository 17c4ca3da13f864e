"""Text as people save it in files, and as they type it in names and titles."""

import codecs
import re
import unicodedata

from memetics.core.errors import InputError

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 2000

# Control characters, those that turn the direction of text, and those that XML cannot hold.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def fault_in_name(text: str, longest: int) -> str | None:
    """What keeps a name or a title from being one, such as "is empty". Any script and any emoji will do."""
    if len(text) > longest:
        return f"has {len(text):,} characters, and the limit is {longest}"
    if len(text.splitlines()) > 1:
        return "has a line break, and must be one line"
    if found := UNPRINTABLE.search(text):
        what = "a tab" if found[0] == "\t" else f"the unprintable character U+{ord(found[0]):04X}"
        return f"has {what} at position {found.start() + 1}"
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in text):
        return "has nothing that can be seen" if text else "is empty"
    return None


def decode(data: bytes, place: object) -> str:
    """A file's text, with no byte-order mark and with every line ending in a line feed.

    It may be in UTF-8, UTF-16, UTF-32 or Windows-1252. `place` names the file in a message.
    """
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{place} is not text, or its encoding is damaged. Save it as plain text in UTF-8.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # In UTF-16 with no mark, each digit, space and Latin letter has a zero byte on the same side.
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > min(len(data), _SAMPLE) / 8:
        return ("utf-16-le" if odd > even else "utf-16-be",)
    return "utf-8", "cp1252"
