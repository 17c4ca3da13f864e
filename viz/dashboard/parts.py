"""Parts that several pages use: explained text, tables, pictures, and buttons that copy or download."""

import base64
import mimetypes
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import anywidget
import solara
import traitlets

from memetics.games import built_in_games
from memetics.games.interface import Game
from memetics.parameters.catalogue import catalogue
from memetics.records.citation_formats import STYLES, Citation
from memetics.viz.dashboard.jobs import Wait, use_job
from memetics.viz.dashboard.kit import Button, script, tag
from memetics.viz.glossary import HOLDER, glossary
from memetics.viz.palette import meme_colour

# In a sentence these are mostly ordinary words.
_PLAIN_WORDS = frozenset(
    ("across", "game", "luck", "names", "order", "plant", "rounds", "rule", "run", "start", "table", "wins")
) | {"board", "taken", "within"}
_WORD = re.compile(r"([A-Za-z_][A-Za-z0-9_]*(?:/[a-z_][a-z0-9_]*)*)")
_STYLE_NAMES = {
    "markdown": "Markdown",
    "link": "Link",
    "html": "HTML",
    "apa": "APA",
    "bibtex": "BibTeX",
    "csl": "CSL",
}

Phrase = list[tuple[str, str]]  # pieces of text, each with its explanation or ""


class Part(anywidget.AnyWidget):
    """A widget that draws `content`, and passes what the browser says to `on_say(widget, message)`."""

    content = traitlets.Dict().tag(sync=True)
    on_say = traitlets.Callable(lambda widget, message: None)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(lambda _, message, buffers: self.on_say(self, message))


class _Text(Part):
    _esm = script("text.js")


class _Copy(Part):
    _esm = script("copy.js")


class _Download(Part):
    _esm = script("download.js")


@cache
def terms() -> dict[str, str]:
    """The glossary of every built-in game, where each word has only the senses of the games that use it."""
    games = built_in_games()
    return {term: sense for game in reversed(games) for term, sense in glossary([game]).items()}


def explained(text: str, senses: Mapping[str, str], seen: set[str]) -> Phrase:
    """Text cut at its terms. A meme counts only in a strategy or in quotes, and any other term once."""
    phrase: Phrase = []
    for piece in filter(None, _WORD.split(text)):
        term = next(
            (word for word in (piece, piece.lower(), piece.lower().removesuffix("s")) if word in senses), ""
        )
        if (habits := _habits(piece, senses)) and ("/" in piece or piece == text or f"“{piece}”" in text):
            phrase.append((piece, habits))
        elif term and not (term in seen or _habits(term, senses) or term in _PLAIN_WORDS):
            seen.update((term, term.removesuffix("s"), f"{term}s"))
            phrase.append((piece, senses[term]))
        elif phrase and not phrase[-1][1]:
            phrase[-1] = (phrase[-1][0] + piece, "")
        else:
            phrase.append((piece, ""))
    return phrase


def Prose(
    paragraphs: Iterable[str], senses: Mapping[str, str] | None = None, kind: str = "div"
) -> solara.Element:
    """Paragraphs, or the items of a list if `kind` is "ol" or "ul", whose terms explain themselves."""
    seen: set[str] = set()
    phrases = [explained(text, senses or terms(), seen) for text in paragraphs]
    return _Text.element(content={"kind": kind, "phrases": phrases})


def Table(
    name: str, header: Sequence[str], rows: Sequence[Sequence[str]], senses: Mapping[str, str] | None = None
) -> solara.Element:
    """A table of text that scrolls within its frame."""
    content = {
        "kind": "table",
        "name": name,
        "header": [explained(title, senses or terms(), set()) for title in header],
        "rows": rows,
        "tips": {
            cell: habits
            for cell in {cell for row in rows for cell in row}
            if (habits := _habits(cell, senses or {}))
        },
    }
    return _Text.element(content=content)


@solara.component
def Tabs(name: str, labels: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> None:
    """A row of buttons, one of which is pressed."""
    with tag("div", class_="tabs", role="group", aria_label=name):
        for value, label in labels.items():
            Button(label, partial(choose, value), "tab", aria_pressed=str(value == chosen).lower())


def Swatch(game: Game, meme: str) -> solara.Element:
    """A dot in a meme's colour."""
    return tag("i", class_="swatch", style=f"background: {meme_colour(game, meme)}")


def png_address(png: bytes) -> str:
    """A picture as an address that holds it."""
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"


def Picture(png: bytes, alt: str) -> solara.Element:
    """A figure, on its own white paper. On a phone it keeps a readable width, and scrolls in its frame."""
    image = tag("img", class_="picture", src=png_address(png), alt=alt)
    frame = tag("div", image, class_="picture-frame", role="region", aria_label="Figure", tabindex=0)
    return tag("div", tag("p", "Slide the figure sideways to see all of it."), frame, class_="framed")


class Clip(NamedTuple):
    """A button's label, and what it puts on the clipboard."""

    label: str
    text: str = ""
    html: str = ""
    png: bytes = b""
    about: str = ""
    primary: bool = False


def Copy(*clips: Clip) -> solara.Element:
    """A row of buttons that copy."""
    return _Copy.element(content={"clips": [clip._asdict() for clip in clips]})


def StyleTabs(chosen: str, choose: Callable[[str], object]) -> solara.Element:
    """The styles of citation."""
    return Tabs("Style", {style: _STYLE_NAMES.get(style, style) for style in STYLES}, chosen, choose)


def Quotation(cited: Citation, style: str) -> None:
    """A citation, with buttons that copy it and its token."""
    text = cited.written(style)
    tag("pre", text, class_="quoted", tabindex=0, role="region", aria_label="Citation")
    rich = cited.linked_html() if style == "link" else ""  # so that an editor pastes real links
    Copy(
        Clip("Copy citation", text, rich, primary=True),
        Clip("Copy token", cited.token, about=terms()["token"]),
    )


class File(NamedTuple):
    """A button's label, and the file that it makes."""

    label: str
    name: str
    make: Callable[[], bytes]
    about: str = ""


@solara.component
def Download(files: Sequence[File]) -> None:
    """A row of buttons, each of which makes a file and hands it to the browser."""
    job = use_job()

    def make(widget: Part, message: dict[str, Any]) -> None:
        if file := next((file for file in files if file.name == message["name"]), None):
            facts = {"name": file.name, "type": mimetypes.guess_type(file.name)[0] or ""}
            job.start(
                f"Making {file.name}", lambda task: file.make(), lambda data: widget.send(facts, [data])
            )

    buttons = [{"label": file.label, "name": file.name, "about": file.about} for file in files]
    with tag("div", class_="downloads"):
        _Download.element(content={"files": buttons, "busy": job.task is not None}, on_say=make)
        Wait(job)


def parameter_help(name: str) -> str:
    """What a parameter means, or nothing if it is none."""
    return catalogue()[name].help if name in catalogue() else ""


@cache
def _memes() -> dict[str, str]:
    every = (meme for game in built_in_games() for locus in game.loci for meme in locus.memes)
    return {meme.name: f"{meme.name.capitalize()}: {meme.habit}." for meme in every}


def _habits(text: str, senses: Mapping[str, str]) -> str:
    """What a meme or a strategy does, or nothing if the text is neither. `senses` has a user's own memes."""

    def habit(name: str) -> str:
        own = senses.get(name, "").partition(HOLDER)[2]
        return _memes().get(name) or (own and f"{name.capitalize()}: {own}")

    habits = list(map(habit, text.split("/")))
    return " ".join(habits) if all(habits) else ""
