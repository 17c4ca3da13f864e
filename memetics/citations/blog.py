"""A figure with all that a blog needs beside it."""

import html
from typing import Any, NamedTuple

from memetics.citations.citing import Claims, citation
from memetics.games.language.definitions import names_like_inventions
from memetics.records.chosen import Measures, heading_and_labels, meanings_of, read_measures
from memetics.records.record import Record
from memetics.records.summary import summary
from memetics.records.variant_words import invented_rules
from memetics.records.wording import caveats, setting, title
from memetics.runs.resolve import record_for
from memetics.sweeps.results import Sweep
from memetics.viz.figures.chosen import chosen_alt_text, chosen_series
from memetics.viz.figures.runs import draw, figure_named
from memetics.viz.figures.style import SCREEN_DPI, figure_bytes

# What each of a run's figures shows.
SUBJECTS = {
    "overview": "The main measures and memes over time",
    "measures": "The main measures over time",
    "societies": "Each measure, within and across the societies",
    "memes": "The share of each meme over time",
    "graph": "The agents and their ties at the last step",
    "spread": "The agents and their ties, as memes spread",
}


class Post(NamedTuple):
    """A picture, and plain text to go with it."""

    png: bytes
    alt: str
    caption: str
    token: str  # an unfinished sweep has none

    def __repr__(self) -> str:
        return f"<Post: {self.caption}>"

    def text(self) -> str:
        """The caption, with the token in its last sentence, which `verify` reads."""
        return self.caption.removesuffix(".") + f" ({self.token})" * bool(self.token) + "."

    def html(self, address: str) -> str:
        """A figure whose picture is at this address."""
        caption, token = html.escape(self.caption.removesuffix(".")), html.escape(self.token)
        code = f' (<code style="overflow-wrap: anywhere">{token}</code>)' * bool(token)
        picture = f'<img src="{html.escape(address)}" alt="{html.escape(self.alt)}" style="max-width: 100%">'
        return f"<figure>{picture}<figcaption>{caption}{code}.</figcaption></figure>"


def blog_post(
    run: Any, figure: str = "overview", claims: Claims = (), *, measures: Measures | None = None
) -> Post:
    """One of a run's figures, or with `measures` a single panel of those.

    Claims such as "cooperation@160" end its caption, and join its token.
    """
    record, measures = record_for(run, intact=False), None if measures is None else read_measures(measures)
    figure = figure_named(None if measures and figure == "overview" else figure, {"measures": measures})
    png = figure_bytes(draw(record, figure, measures=measures), dpi=SCREEN_DPI)
    return post_around(png, record, figure, claims, measures)


def sweep_post(sweep: Sweep, measures: Measures, along: str | None = None) -> Post:
    """A single panel of a sweep's measures or memes."""
    figure = sweep.plot(measures=measures, along=along)
    caption = f"{figure.alt.partition('. ')[0]}. {figure.caption}"
    cited = citation(sweep) if sweep.finished else None
    caption += f" {cited.title}." if cited else ""
    return Post(figure_bytes(figure, dpi=SCREEN_DPI), figure.alt, caption, cited.token if cited else "")


def post_around(
    png: bytes, record: Record, figure: str, claims: Claims = (), measures: Measures | None = None
) -> Post:
    """The same for a picture that is already drawn."""
    about = [f"{SUBJECTS[figure]}."]
    alt, cited = " ".join([*about, *summary(record)]), citation(record, claims)
    if measures is not None:
        lines = list(chosen_series(record, measures))
        about = [f"{heading_and_labels(lines)[0]}, over time.", *meanings_of(lines)]
        alt = chosen_alt_text(record, measures)
    rules = invented_rules(
        record.parameters.games, [cited.finding], without=names_like_inventions(" ".join(about))
    )
    sentences = [*about, *caveats(record), *rules, f"{title(record)}, {setting(record)}."]
    sentences.append(cited.finding or f"{cited.title}.")
    return Post(png, alt, " ".join(filter(None, sentences)), cited.token)
