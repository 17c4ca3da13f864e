"""An essay's pictures, embedded. Only pictures in the essay's own folder are read, and none is fetched."""

import base64
import io
import os
import re
import warnings
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from bs4 import Tag
from PIL import Image

from memetics.citations.publishing.paragraphs import new_tag
from memetics.core.errors import InputError, quoted

MOST_BYTES = 30_000_000  # of all the pictures. A larger page would be too long for `verify`.

_SHOWN = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_READ = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<svg\b", re.DOTALL)
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_SAVE_IT = "Save it in the essay's folder, and name that file."


class _LeftOutError(Exception):
    """Why a picture is not shown."""


def embed_pictures(body: Tag, folder: Path | None, notices: list[str]) -> None:
    """With no folder, no file is read. A picture that is left out leaves its description."""
    room = MOST_BYTES
    for picture in body.find_all("img"):
        source, alt = str(picture.get("src", "")).strip(), str(picture.get("alt", ""))
        name = quoted(alt or "with no name") if source.startswith("data:") else quoted(source)
        try:
            kind, data = _as_shown(_content(source, folder))
        except _LeftOutError as reason:
            notices.append(f"The picture {name} is left out: {reason}")
            words = f"[Picture: {alt}]" if alt else "[Picture]"
            is_link = _REMOTE.match(source) and not picture.find_parent("a")
            picture.replace_with(new_tag("a", words, href=source) if is_link else words)
            continue
        if (room := room - len(data)) < 0:
            raise InputError(
                f"With {name}, the pictures have over {MOST_BYTES // 10**6} MB. Use smaller ones."
            )
        picture["src"], picture["alt"] = data_address(kind, data), alt


def data_address(kind: str, data: bytes) -> str:
    """A picture as an address that holds it."""
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _content(source: str, folder: Path | None) -> bytes:
    if source.startswith("data:"):
        head, _, content = source.partition(",")
        try:
            return base64.b64decode(unquote(content)) if "base64" in head else unquote_to_bytes(content)
        except ValueError:
            raise _LeftOutError("it is damaged.") from None
    if folder is None:
        raise _LeftOutError(
            "only the essay itself is read here. Put the picture in a Word file, or publish from a terminal."
        )
    if _REMOTE.match(source):
        raise _LeftOutError(f"it is on the web, and the page fetches nothing. {_SAVE_IT}")
    written = re.sub(r"^file:/*(?=/|[A-Za-z]:)", "", source).replace("\\", "/")
    try:
        for name in (unquote(re.split("[?#]", written)[0]), written):
            if (file := _inside(folder, name)).is_file():
                with file.open("rb") as opened:
                    return opened.read(MOST_BYTES + 1)
    except (OSError, ValueError):
        raise _LeftOutError("it cannot be read.") from None
    raise _LeftOutError(f"there is no such file in {folder}.")


def _inside(folder: Path, name: str) -> Path:
    """A path is judged as it is written first, since Windows would follow one to another machine."""
    for settled in (os.path.abspath, os.path.realpath):
        if not (file := Path(settled(folder / name))).is_relative_to(settled(folder)):
            raise _LeftOutError(f"it is outside the essay's folder. {_SAVE_IT}")
    return file


def _as_shown(data: bytes) -> tuple[str, bytes]:
    """Its kind, and its bytes in a format that browsers show. As a picture, an SVG runs nothing."""
    if _SVG.match(data[:10_000]):
        return "svg+xml", data
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=_READ)
        if image.format in _SHOWN:
            return _SHOWN[image.format], data
        image.convert("RGBA").save(png := io.BytesIO(), "PNG")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _LeftOutError("it has too many pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise _LeftOutError("it is not a PNG, JPEG, GIF, WebP or SVG picture.") from None
    return "png", png.getvalue()
