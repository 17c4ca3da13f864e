"""A run's figure, built from the top down in inches. Placing panels by hand spares a second drawing."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D, ScaledTranslation

from memetics.core.phrases import capital
from memetics.games.interface import Meme
from memetics.games.loci import OTHER
from memetics.records.queries import Slot
from memetics.records.record import Record
from memetics.records.summary import inventions_counted
from memetics.records.variant_words import habit_in_words
from memetics.records.wording import caveats, setting, shortened, title
from memetics.viz.figures.lettering import text_width, words_of, wrapped
from memetics.viz.figures.style import (
    HEADING_SIZE,
    INK,
    MARGIN,
    MUTED,
    TEXT_SIZE,
    TITLE_SIZE,
    WIDTH,
    Sheet,
    new_figure,
)

RIGHT = WIDTH - MARGIN
LINE = 0.15  # inches from one line of text to the next

_OTHER = (
    "A key names only those that had the highest peaks, ended commonest, or were held most over all steps. "
    f"“{capital(OTHER)}” gathers every invented meme that it does not name, whether or not that took hold."
)


class Page:
    """A title, rows of panels, and a caption. `top` is how far down the page is filled."""

    def __init__(self, record: Record, heading: str = "", subheading: str = "") -> None:
        self.record = record
        self.figure = new_figure(layout="none")
        self.notes = caveats(record)
        self.top = MARGIN
        self._invented: dict[str, Meme] = {}  # those that a key names
        self._panels: list[tuple[Axes, tuple[float, float, float, float]]] = []
        corner = ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        self._inches = Affine2D().scale(1, -1) + self.figure.dpi_scale_trans + corner
        for line in wrapped(words_of(heading or title(record)), TITLE_SIZE, RIGHT - MARGIN, "bold"):
            self.write(MARGIN, self.top + 0.08, line, size=TITLE_SIZE, weight="bold")
            self.top += 0.23
        for line in wrapped(words_of(subheading or setting(record)), TEXT_SIZE, RIGHT - MARGIN):
            self.write(MARGIN, self.top + 0.06, line, color=MUTED)
            self.top += LINE
        self.top += 0.05

    def write(self, x: float, y: float, words: str, **look: Any) -> None:
        """Put a line of text with its middle at this height."""
        usual: dict[str, Any] = {"size": TEXT_SIZE, "color": INK, "va": "center_baseline"}
        self.figure.text(x, y, words, transform=self._inches, **usual | look)

    def heading(self, words: str, aside: str = "") -> None:
        """Start a section."""
        words = capital(words)
        self.top += 0.17
        self.write(MARGIN, self.top, words, size=HEADING_SIZE, weight="bold")
        self.write(MARGIN + text_width(words, HEADING_SIZE, "bold") + 0.1, self.top, aside, color=MUTED)
        self.top += 0.17

    def key(
        self, left: float, top: float, width: float, entries: Sequence[tuple[str, dict[str, Any]]]
    ) -> float:
        """Names, each after its sample: a line, a marker, or a patch if its look has a hatch.

        They flow over as many lines as they need. Returns the height that they took.
        """
        x, y = left, top + LINE / 2
        for name, look in entries:
            name, sample = shortened(name), 0.1 if look.keys() & {"marker", "hatch"} else 0.26
            needed = sample + 0.03 + text_width(name, TEXT_SIZE - 0.5)
            if x > left and x + needed > left + width:
                x, y = left, y + LINE
            if "hatch" in look:
                drawn: Artist = Rectangle((x, y - 0.055), sample, 0.11, **look)
            else:
                xs = [x + sample / 2] if "marker" in look else [x, x + sample]
                drawn = Line2D(xs, [y] * len(xs), **look)
            drawn.set_transform(self._inches)
            self.figure.add_artist(drawn)
            self.write(x + sample + 0.03, y, name, size=TEXT_SIZE - 0.5)
            x += needed + 0.08
        return y + LINE / 2 - top

    def panel(self, left: float, top: float, width: float, height: float) -> Axes:
        """Axes at a place on the page."""
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._panels.append((axes, (left, top, width, height)))
        return axes

    def note(self, sentence: str) -> None:
        """Add a sentence to the caption, once."""
        if sentence not in self.notes:
            self.notes.append(sentence)

    def note_on_drawing(self, sentence: str) -> None:
        """The same for a sentence on how the run is drawn here, which a live figure does not share."""
        if sentence not in self.notes:
            self.figure.drawing_notes += (sentence,)
        self.note(sentence)

    def explain(self, slot: Slot) -> None:
        """Have the page give the rules of a slot's invented memes, and say what its "other" holds."""
        self._invented |= {meme.name: meme for meme in slot.locus.memes if meme.is_invented}
        if slot.locus.memes[-1].gathers:
            self.note(inventions_counted(self.record))
            gathers_all = f"“{capital(OTHER)}” gathers all invented memes."
            self.note_on_drawing(_OTHER if self.record.invented else gathers_all)

    def _list_rules(self) -> None:
        self.heading("the rules of the invented memes")
        left = MARGIN + max(text_width(name, TEXT_SIZE, "bold") for name in self._invented) + 0.1
        for meme in self._invented.values():
            self.write(MARGIN, self.top + 0.03, meme.name, weight="bold")
            for words, colour in ((str(meme.sentence), INK), (habit_in_words(meme.habit), MUTED)):
                for line in wrapped(words_of(words), TEXT_SIZE, RIGHT - left):
                    self.write(left, self.top + 0.03, line, color=colour)
                    self.top += LINE

    def finish(self) -> Sheet:
        """The figure, cut to the height that was filled, with its caption and token."""
        if self._invented:
            self._list_rules()
        length = self.top + 0.06
        self.figure.set_size_inches(WIDTH, length)
        for axes, (left, top, width, height) in self._panels:
            axes.set_position((left / WIDTH, 1 - (top + height) / length, width / WIDTH, height / length))
        self.figure.sign(self.record.token, " ".join(self.notes))
        return self.figure


def columns_across(count: int, left: float, gap: float) -> tuple[list[float], float]:
    """The left edges and the width of equal columns that reach the right margin."""
    width = (RIGHT - left - gap * (count - 1)) / count
    return [left + number * (width + gap) for number in range(count)], width
