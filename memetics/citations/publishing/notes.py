"""What the page says of each token: its note, or its figure. All of it is in the product's words."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy

from bs4 import Tag
from PIL import Image

from memetics.citations.evidence.trials import Trial, split_question
from memetics.citations.publishing.linking import Note
from memetics.citations.publishing.paragraphs import new_tag
from memetics.citations.publishing.pictures import data_address
from memetics.citations.verifying.report import AGREES, UNCHECKED, UNREAD, Check
from memetics.citations.verifying.sentences import Backing
from memetics.core.errors import InputError
from memetics.parameters.tokens import names_own_code, read_parts
from memetics.records.chosen import line_for, meanings_of
from memetics.records.wording import printable, setting, title
from memetics.runs.simulate import simulate
from memetics.viz.figures.runs import alt_text, draw
from memetics.viz.figures.style import figure_bytes

ADDED = "memetics-added"

_STILL_DPI, _STILL_COLOURS = 140, 64


def token_note(note: Note, backing: Backing | None, checks: Sequence[Check], unrepeated: str = "") -> Tag:
    """`unrepeated` is why the page's own check leaves this token out."""
    item = new_tag("li", id=note.id, class_="memetics-note", value=str(note.number), data_token=note.token)
    if backing:
        evidence = backing.evidence
        if backing.written:
            item.append(new_tag("p", backing.finding, class_="memetics-finding"))
        for question in backing.written:
            if question not in backing.ends:
                item.append(
                    new_tag("div", class_="memetics-curve", data_token=note.token, data_claim=question)
                )
        about = [
            *_meanings(backing),
            f"{evidence.title(backing.results.digest)}.",
            *(game.caveat for game in evidence.each_game()),
            evidence.settings(),
            *evidence.invented_rules(backing.written),
        ]
        item.append(new_tag("p", printable(" ".join(filter(None, about)))))
    only_then = [f"It was checked at publication only. {unrepeated}"] * bool(unrepeated)
    verdict = " ".join([*_verdict(note.token, backing, checks), *only_then])
    item.append(new_tag("p", verdict, class_="memetics-verdict" + " memetics-unchecked" * (not backing)))
    item.append(new_tag("p", new_tag("code", note.token, class_="memetics-token"), " ", _way_back(note)))
    return item


def footnote(note: Note) -> Tag:
    """The author's own."""
    item = copy(note.footnote)
    assert item is not None
    item.attrs = {"id": note.id, "class": "memetics-footnote", "value": str(note.number)}
    last = next((child for child in reversed(item.contents) if str(child).strip()), None)
    (last if isinstance(last, Tag) and last.name == "p" else item).extend([" ", _way_back(note)])
    return item


def is_one_run(backing: Backing | None) -> bool:
    """Whether a token can be shown as a figure."""
    trial = backing and backing.evidence
    return isinstance(trial, Trial) and trial.is_one_run


def live_figure(token: str, backing: Backing) -> Tag:
    """With the still picture that stands for it in print, and with scripts off."""
    assert isinstance(backing.evidence, Trial)
    record = simulate(backing.evidence.sides[0]).record()
    figure = draw(record)
    key, drawing_notes = figure.caption, figure.drawing_notes
    for sentence in drawing_notes:
        key = " ".join(filter(None, map(str.strip, key.split(sentence))))
    figure.sign(None)
    image = Image.open(io.BytesIO(figure_bytes(figure, dpi=_STILL_DPI))).convert("RGB")
    image.quantize(_STILL_COLOURS, Image.Quantize.FASTOCTREE).save(png := io.BytesIO(), "PNG", optimize=True)
    still = [new_tag("img", src=data_address("png", png.getvalue()), alt=alt_text(record))]
    if drawing_notes:  # they come and go with the picture
        still.append(new_tag("p", printable(" ".join(drawing_notes)), class_="memetics-drawing-notes"))
    words = printable(f"{title(record)}, {setting(record)}. {key}").strip()
    caption = [new_tag("p", words), new_tag("p", new_tag("code", token, class_="memetics-token"))]
    return new_tag(
        "figure",
        new_tag("div", *still, class_=f"memetics-still {ADDED}"),
        new_tag("figcaption", *caption, class_=ADDED),
        class_="memetics-live",
        data_token=token,
    )


def why_unchecked(token: str) -> str:
    """For a reader, who has neither the author's files nor the author's command."""
    with suppress(InputError):
        if read_parts(token).digest is None:
            return "Its token has no digest, so it vouches for nothing."
        if names_own_code(token):
            return "It used its author’s own code."
        return "It was made on its author’s own graph, which was not given."
    return "It needs a newer Memetics."


def _way_back(note: Note) -> Tag:
    return new_tag(
        "a", "↩\ufe0e", href=f"#{note.way_back}", class_="memetics-back", aria_label="Back to the text"
    )


def _meanings(backing: Backing) -> list[str]:
    if not isinstance(trial := backing.evidence, Trial):
        return []
    lines = []
    for _, claim in map(split_question, backing.written):
        with suppress(InputError):  # an invented meme is in no game's list
            lines.append(line_for(str(claim).partition("@")[0], trial.worded_games, backing.results.names))
    return meanings_of(lines)


def _verdict(token: str, backing: Backing | None, checks: Sequence[Check]) -> Iterator[str]:
    if backing is None or any(check.status == UNCHECKED for check in checks):
        yield f"This could not be checked. {why_unchecked(token)}"
        return
    readings = [reading for check in checks for reading in check.sentences]
    unread = [reading for reading in readings if reading.wording == UNREAD]
    if backing.written:
        yield "At publication this was made again, and the finding above was confirmed."
    else:
        yield "At publication this was made again, and gave the same results. It claims no number."
    if unread and all(reading.linked for reading in unread):
        yield "So was the number in the essay. The words around it are the author’s, and were not read."
    elif unread:
        yield "What the essay says of it is in the author’s own words, and was not read."
    elif any(reading.wording == AGREES for reading in readings):
        yield "The essay’s sentence says the same."
