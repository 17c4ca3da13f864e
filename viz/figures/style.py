"""The house style of every figure, and the token that each one carries.

Start from `new_figure`, whose axes are born in the style, and end with `save_figure` or `figure_bytes`.
Nothing here changes matplotlib's global settings, so figures can be drawn on several threads at once.
"""

import hashlib
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox, ScaledTranslation

from memetics import __version__
from memetics.core.errors import unknown
from memetics.records.atomic_write import write_whole
from memetics.viz.figures.lettering import FONT, keep_literal, words_of, wrapped
from memetics.viz.figures.metadata import metadata_for

FORMATS = ("png", "svg", "pdf")
WIDTH = 7.2  # inches: the text of a page
MARGIN = 0.16
PRINT_DPI, SCREEN_DPI = 300, 150

INK, MUTED, FAINT, PAPER = "#22262c", "#5f6670", "#e4e6e9", "#ffffff"
TITLE_SIZE, HEADING_SIZE, TEXT_SIZE, SMALL_SIZE = 12, 9, 8, 6.8
# Lines that share a panel take these in turn, so that they differ without colour.
LINE_STYLES = ("-", (0, (5, 1.6)), (0, (1, 1.3)), (0, (5, 1.3, 1, 1.3)), (0, (2.5, 2.5)), (0, (9, 2)))
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")

_CAPTION_LINE = 0.135  # inches
_LONGEST_PRINTED = 2000  # letters of a token
_MOST_TOKEN_LINES = 5
_SVG_ID = re.compile(rb'(?:(?<=id=")|(?<=href="#)|(?<=url\(#))[A-Za-z_0-9]*?[0-9a-f]{10}(?=[")])')

Tokens = str | Sequence[str] | None


class Sheet(Figure):
    """A figure in the house style. Its text is never read as mathematics, and its files keep its token."""

    tokens: tuple[str, ...] = ()
    caption = ""
    drawing_notes: tuple[str, ...] = ()  # the caption's sentences that hold only for this very picture
    alt = ""  # for readers who cannot see it
    _foot: Text | None = None

    def add_axes(self, *arguments: Any, **options: Any) -> Axes:  # type: ignore[override]
        return style_axes(super().add_axes(*arguments, **options))

    def add_subplot(self, *arguments: Any, **options: Any) -> Axes:  # type: ignore[override]
        return style_axes(super().add_subplot(*arguments, **options))

    def sign(self, token: Tokens, caption: str = "") -> None:
        """Write a caption and the token under the figure, in place of any that it had."""
        self.tokens, self.caption = (token,) if isinstance(token, str) else tuple(token or ()), caption
        if self._foot:
            self._foot.remove()
        width = self.get_figwidth() - 2 * MARGIN
        lines = wrapped(words_of(caption), SMALL_SIZE, width)
        lines += [line for token in self.tokens for line in _token_lines(token, width)]
        self._foot = None
        if lines:
            below = self.transFigure + ScaledTranslation(MARGIN, -0.02, self.dpi_scale_trans)
            self._foot = self.text(
                0,
                0,
                "\n".join(lines),
                transform=below,
                va="top",
                size=SMALL_SIZE,
                color=MUTED,
                linespacing=1.4,
            )

    def draw(self, renderer: Any) -> None:
        keep_literal(self)
        super().draw(renderer)

    def savefig(self, fname: Any, **options: Any) -> None:  # type: ignore[override]
        ending = Path(fname).suffix[1:] if isinstance(fname, str | Path) else ""
        format = (options.get("format") or ending or "png").lower()
        lines = self._foot.get_text().count("\n") + 1.8 if self._foot else 0
        usual: dict[str, Any] = {
            "bbox_inches": Bbox.from_extents(0, -lines * _CAPTION_LINE, *self.get_size_inches()),
            "metadata": metadata_for(format, self.tokens, self.caption, f"Memetics {__version__}"),
            "facecolor": PAPER,
            "dpi": PRINT_DPI,
        }
        super().savefig(fname, **usual | options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return figure_bytes(self, dpi=200), {"width": round(100 * self.get_figwidth())}


def new_figure(width: float = WIDTH, height: float = 4.0, layout: Any = "constrained") -> Sheet:
    """An empty figure, in inches. With `layout="none"` you place the axes, and it is drawn twice as fast."""
    return Sheet(figsize=(width, height), dpi=100, facecolor=PAPER, layout=layout)


def style_axes(axes: Axes) -> Axes:
    """Quiet axes: a base line, faint rules across, and small grey numbers."""
    axes.set_facecolor(PAPER)
    axes.set_axisbelow(True)
    for side, spine in axes.spines.items():
        spine.set(visible=side == "bottom", color=MUTED, linewidth=0.6)
    axes.tick_params(
        colors=MUTED, labelsize=TEXT_SIZE - 0.5, length=2.5, width=0.6, pad=2, labelfontfamily=FONT
    )
    axes.tick_params(axis="x", direction="out", gridOn=False, top=False)
    axes.tick_params(axis="y", length=0, pad=3, gridOn=True, grid_color=FAINT, grid_linewidth=0.6)
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set(color=MUTED, size=TEXT_SIZE)
    return axes


def heading(axes: Axes, words: str) -> None:
    """A panel's title."""
    axes.set_title(words, loc="left", y=1, pad=5, size=HEADING_SIZE, weight="bold", color=INK)


def centred(axes: Axes, x: float, y: float, words: str, size: float, colour: str, **look: Any) -> Text:
    """Words with their middle at a place in a panel."""
    return axes.text(x, y, words, size=size, color=colour, **{"ha": "center", "va": "center", **look})


def key_at_foot(figure: Sheet, inches: float, *entries: Sequence[Any], **look: Any) -> Legend:
    """A legend in a strip under all the panels. An "outside" one would slip onto the caption when saved."""
    part = inches / figure.get_figheight()
    figure.get_layout_engine().set(rect=(0, part, 1, 1 - part))  # type: ignore[union-attr, call-arg]
    look |= {"loc": "center", "bbox_to_anchor": (0, 0, 1, part), "bbox_transform": figure.transFigure}
    return figure.legend(*entries, **look)


def ink_on(colour: Any) -> str:
    """The colour in which text can be read on this one."""
    return INK if np.dot(to_rgb(colour), (0.3, 0.59, 0.11)) > 0.55 else PAPER


def figure_bytes(
    figure: Sheet, format: str = "png", token: Tokens = None, caption: str = "", dpi: int = PRINT_DPI
) -> bytes:
    """A figure as a file's bytes, with the token under it and in its metadata."""
    if format not in FORMATS:
        raise unknown("figure format", format, FORMATS)
    if token or caption:
        figure.sign(token or figure.tokens, caption or figure.caption)
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, dpi=dpi)
    return _with_steady_ids(buffer.getvalue()) if format == "svg" else buffer.getvalue()


def save_figure(
    figure: Sheet, path: Path, token: Tokens = None, caption: str = "", dpi: int = PRINT_DPI
) -> None:
    """Write `figure_bytes` whole to a file, whose ending gives the format."""
    write_whole(path, figure_bytes(figure, path.suffix[1:].lower(), token, caption, dpi))


def _token_lines(token: str, width: float) -> list[str]:
    lines = wrapped(re.split("(?=&)", token[:_LONGEST_PRINTED]), SMALL_SIZE, width)
    if len(lines) > _MOST_TOKEN_LINES or len(token) > _LONGEST_PRINTED:
        lines[_MOST_TOKEN_LINES - 1 :] = ["… The whole token is in this file's metadata."]
    return lines


def _with_steady_ids(svg: bytes) -> bytes:
    """Matplotlib salts its ids at random, unless a global setting says otherwise."""
    prefix = hashlib.sha256(_SVG_ID.sub(b"", svg)).hexdigest()[:8].encode()
    numbers: dict[bytes, int] = {}
    return _SVG_ID.sub(lambda found: b"m%s-%d" % (prefix, numbers.setdefault(found[0], len(numbers))), svg)
