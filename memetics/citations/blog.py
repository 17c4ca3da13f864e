"""A run's figure with all that a blog needs beside it."""

import html
from typing import Any, NamedTuple

from memetics.citations.citing import Claims, citation
from memetics.records.record import Record
from memetics.records.summary import summary
from memetics.records.wording import caveats, setting, title
from memetics.runs.resolve import record_for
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
    token: str

    def __repr__(self) -> str:
        return f"<Post: {self.caption}>"

    def text(self) -> str:
        """The caption, with the token in its last sentence, which `verify` reads."""
        return f"{self.caption.removesuffix('.')} ({self.token})."

    def html(self, address: str) -> str:
        """A figure whose picture is at this address."""
        caption, token = html.escape(self.caption.removesuffix(".")), html.escape(self.token)
        code = f'<code style="overflow-wrap: anywhere">{token}</code>'
        picture = f'<img src="{html.escape(address)}" alt="{html.escape(self.alt)}" style="max-width: 100%">'
        return f"<figure>{picture}<figcaption>{caption} ({code}).</figcaption></figure>"


def blog_post(run: Any, figure: str = "overview", claims: Claims = ()) -> Post:
    """One of a run's figures. Claims such as "cooperation@160" end its caption, and join its token."""
    record, figure = record_for(run, intact=False), figure_named(figure, {})
    return post_around(figure_bytes(draw(record, figure), dpi=SCREEN_DPI), record, figure, claims)


def post_around(png: bytes, record: Record, figure: str, claims: Claims = ()) -> Post:
    """The same for a picture that is already drawn."""
    subject = f"{SUBJECTS[figure]}."
    cited = citation(record, claims)
    sentences = [subject, *caveats(record), f"{title(record)}, {setting(record)}."]
    sentences.append(cited.finding or f"{cited.title}.")
    return Post(png, " ".join([subject, *summary(record)]), " ".join(filter(None, sentences)), cited.token)
