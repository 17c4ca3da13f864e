"""An animated GIF of the spread: the graph step by step, above the measures."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageColor

from memetics.records.queries import Slot, thinned
from memetics.records.record import Record, Snapshot
from memetics.viz.figures.network import graph_row
from memetics.viz.figures.page import Page
from memetics.viz.figures.style import INK, PAPER, figure_bytes
from memetics.viz.figures.timelines import headline_row
from memetics.viz.palette import meme_colour

_MOST_FRAMES = 101
_LENGTH, _LONGEST_FRAME, _LAST_FRAME = 10_000, 600, 2_000  # milliseconds
_BLENDS = 48  # colours for the soft edges of lines and letters


def gif_bytes(record: Record, slot: Slot, dpi: int = 100) -> bytes:
    """A loop of about ten seconds, with the token under it and in its comment."""
    snapshots = thinned(record.snapshots, _MOST_FRAMES)
    frames = _frames(record, slot, [snapshots[len(snapshots) // 2], *snapshots], dpi)
    palette = _palette(next(frames), slot)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    each = min(_LENGTH // len(snapshots), _LONGEST_FRAME)
    buffer = io.BytesIO()
    first.save(
        buffer,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=[*[each] * len(rest), _LAST_FRAME] if rest else _LAST_FRAME,
        loop=0,
        comment=record.token,
    )
    return buffer.getvalue()


def _frames(record: Record, slot: Slot, snapshots: Sequence[Snapshot], dpi: int) -> Iterator[Image.Image]:
    """What stands still is drawn once, and each frame lays only what moves over it."""
    page = Page(record)
    (graph,) = graph_row(page, slot, snapshots[-1:], tallest=3.3)
    cursor = headline_row(page, slot.game, height=1.25).axvline(0, color=INK, linewidth=1, clip_on=False)
    figure = page.finish()
    figure.set_dpi(dpi)
    moving = [*graph.moving, cursor]
    for artist in moving:
        artist.set_visible(False)
    still = Image.open(io.BytesIO(figure_bytes(figure, dpi=dpi))).convert("RGBA")
    for artist in moving:
        artist.set_visible(True)
    renderer = RendererAgg(int(figure.bbox.width), int(figure.bbox.height), dpi)
    for snapshot in snapshots:
        graph.show(snapshot)
        cursor.set_xdata([snapshot.step] * 2)
        renderer.clear()
        for artist in moving:
            artist.draw(renderer)
        frame = still.copy()
        frame.alpha_composite(Image.fromarray(np.asarray(renderer.buffer_rgba())))
        yield frame.convert("RGB")


def _palette(sample: Image.Image, slot: Slot) -> Image.Image:
    """One palette for all frames, so that nothing flickers. It has every meme's colour, however rare."""
    exact = dict.fromkeys([PAPER, INK, *(meme_colour(slot.game, name) for name in slot.locus.names)])
    blends = sample.quantize(_BLENDS, Image.Quantize.FASTOCTREE).getpalette() or []
    colours = np.reshape(blends, (-1, 3))[:_BLENDS]
    wanted = np.array([ImageColor.getrgb(colour) for colour in exact])
    # Pillow matches colours coarsely, and would take a near neighbour for an exact one.
    apart = np.abs(colours[:, None] - wanted).max(axis=2).min(axis=1) > 8
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.vstack([wanted, colours[apart]]).reshape(-1).tolist())
    return palette
