"""Choosing the measures or memes of a single panel, and a figure with all that an essay needs of it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import solara

from memetics.citations.blog import Post
from memetics.core.phrases import capital
from memetics.records.chosen import MOST_LINES, Line
from memetics.viz.dashboard.kit import Field, Form, tag
from memetics.viz.dashboard.parts import Clip, Copy, Download, File, Picture, png_address

_ENDINGS = {
    "png": "A picture, fine enough for print.",
    "svg": "A drawing for the web.",
    "pdf": "A drawing for LaTeX.",
}


def picked(text: str, lines: Sequence[Line], usual: Iterable[str]) -> list[str]:
    """The names that a page remembered, as far as they are on offer, or else the usual ones."""
    offered = {line.name for line in lines}
    kept, others = ([name for name in names if name in offered] for names in (text.split(","), usual))
    return list(dict.fromkeys(kept or others or [lines[0].name]))[:MOST_LINES]


def Picker(lines: Sequence[Line], chosen: Sequence[str], choose: Callable[[str], object]) -> solara.Element:
    """A row for each chosen line, and one to add another. `choose` gets the names, with commas."""
    by_name = {line.name: line for line in lines}

    def free(noun: str, own: str = "") -> list[Line]:
        return [line for line in lines if line.noun == noun and (line.name == own or line.name not in chosen)]

    def nouns(own: str = "") -> list[tuple[str, str]]:
        return [(noun, capital(noun)) for noun in dict.fromkeys(x.noun for x in lines) if free(noun, own)]

    def change(values: dict[str, str]) -> None:
        names = [*chosen, ""]
        for number, name in enumerate(names):
            if (noun := values.get(f"line{number}")) is not None:
                like = by_name[name or chosen[-1]].phrases
                options = sorted(free(noun, name), key=lambda line: line.phrases != like)
                names[number] = options[0].name if options else ""
            names[number] = values.get(f"where{number}", names[number])
        choose(",".join(filter(None, names)))

    fields = []
    for number, name in enumerate(chosen):
        noun, removal = by_name[name].noun, [("", "None: remove this line")] * (len(chosen) > 1)
        places = tuple((line.name, ", ".join(line.phrases) or "overall") for line in free(noun, name))
        fields += [
            Field(f"line{number}", f"Line {number + 1}", "choice", noun, choices=(*nouns(name), *removal)),
            Field(f"where{number}", f"Where ({number + 1})", "choice", name, choices=places),
        ]
    if len(chosen) < MOST_LINES:
        fields.append(Field(f"line{len(chosen)}", "Add a line", "choice", choices=(("", "…"), *nouns())))
    return tag("div", Form(fields, on_change=change), class_="picker")


def Posting(post: Post, stem: str, make: Callable[[str], bytes]) -> None:
    """A figure with its caption, and buttons that copy it or download it. `make` is given an ending."""
    whole = "The picture, its alt text, the caption and the token, to paste into an editor."
    Copy(
        Clip("Copy for a blog", post.text(), post.html(png_address(post.png)), about=whole, primary=True),
        Clip("Copy picture", png=post.png),
        Clip("Copy alt text", post.alt, about="For readers who cannot see the picture."),
        Clip("Copy caption", post.text()),
    )
    Picture(post.png, post.alt)
    tag("p", post.text(), class_="caption")
    Download(
        [
            File(f"Download {ending.upper()}", f"{stem}.{ending}", partial(make, ending), about)
            for ending, about in _ENDINGS.items()
        ]
    )
