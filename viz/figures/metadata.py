"""The token in a picture's metadata: where it is put, and how it is read back."""

import html
import io
import re
from collections.abc import Sequence
from typing import Any

from PIL import Image

from memetics.core.errors import InputError
from memetics.parameters.tokens import PREFIX
from memetics.records.atomic_write import AnyPath, as_path
from memetics.records.wording import printable

_LARGEST_PICTURE = 1 << 29  # bytes
_TOKEN = re.compile(re.escape(PREFIX) + r"\S+")
_IN_PDF = re.compile(rb"/Keywords\s*\(([^()]*)\)")
_IN_SVG = re.compile(rb"<dc:identifier>([^<]*)</dc:identifier>")


def metadata_for(format: str, tokens: Sequence[str], caption: str, maker: str) -> dict[str, Any] | None:
    """What matplotlib is to store. There is no date, so the same figure gives the same file."""
    token, caption = " ".join(tokens), printable(caption)
    return {
        "png": {"Software": maker, "Description": caption, "Comment": token},
        "svg": {"Creator": maker, "Description": caption, "Identifier": token, "Date": None},
        "pdf": {"Creator": maker, "Subject": caption, "Keywords": token, "CreationDate": None},
    }.get(format)  # type: ignore[return-value]


def token_in(path: AnyPath) -> list[str]:
    """The tokens in the metadata of a PNG, SVG, PDF or GIF file. A picture with none gives an empty list."""
    file = as_path(path)
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST_PICTURE:
            raise InputError(f"{file} is not a picture's file of at most {_LARGEST_PICTURE >> 20} MB.")
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    return tokens_in_picture(str(file), data)


def tokens_in_picture(name: str, data: bytes) -> list[str]:
    """The same for a file's content. The name is only for a message."""
    if data.startswith((b"\x89PNG", b"GIF8")):
        texts = [_comment(name, data)]
    elif data.startswith(b"%PDF"):
        texts = [found.decode("latin-1") for found in _IN_PDF.findall(data)]
    else:
        texts = [html.unescape(found.decode("latin-1")) for found in _IN_SVG.findall(data)]
    return list(dict.fromkeys(_TOKEN.findall(" ".join(texts))))


def _comment(name: str, data: bytes) -> str:
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "GIF")) as image:
            comment = image.info.get("Comment") or image.info.get("comment") or ""
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError(f"{name} is a damaged picture.") from None
    return comment.decode("latin-1") if isinstance(comment, bytes) else str(comment)
