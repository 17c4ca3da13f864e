"""One web page that replays a run. It holds its own data, style and script, and fetches nothing."""

import base64
import html
import json
import zlib
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics import __version__
from memetics.games.interface import Game
from memetics.records.queries import (
    Slot,
    audiences,
    headlines,
    memes_held,
    thinned,
    window_means,
    with_inventions,
)
from memetics.records.record import AUDIENCES, Record, Snapshot
from memetics.records.summary import summary
from memetics.records.wording import (
    TOWARDS,
    event_in_words,
    measure_name,
    setting,
    shortened,
    society_label,
    title,
)
from memetics.viz.figures.network import MOST_TIES_DRAWN, Map
from memetics.viz.palette import measure_colour, meme_colour

_MOST_AGENTS = 10_000
_MOST_NUMBERS = 1_000_000  # in all frames together, which keeps a page to about a megabyte at most
_MOST_FRAMES = 501
_MOST_INVENTED = 6  # at one locus
_FULL_SCALE = 4095  # of a position


def page_bytes(record: Record, slot: Slot) -> bytes:
    """The page, which opens with the agents coloured by this slot."""
    agents = record.graph.agents
    shown = np.arange(agents)
    notes = summary(record)[1:]
    if agents > _MOST_AGENTS:
        shown = np.sort(np.random.default_rng(0).choice(agents, _MOST_AGENTS, replace=False))
        notes.append(
            f"The picture and its key show {len(shown):,} agents, drawn by lot. The chart counts all."
        )
    has_ties = agents <= _MOST_AGENTS and len(record.graph.ties) <= MOST_TIES_DRAWN
    if not has_ties:
        notes.append("The ties are too many to draw.")
    data = json.dumps(_data(record, slot, shown, has_ties), separators=(",", ":"), allow_nan=False)
    texts = {
        "title": title(record),
        "setting": setting(record),
        "token": record.token,
        "version": __version__,
    }
    page = Template(_part("webpage.html")).substitute(
        {name: html.escape(text) for name, text in texts.items()},
        notes="".join(f"<li>{html.escape(note)}</li>" for note in notes),
        style=_part("webpage.css"),
        script=_part("webpage.js"),
        data=data.replace("<", "\\u003c"),  # so that no name can end the script element
    )
    return page.encode("ascii", "xmlcharrefreplace")


def _data(record: Record, slot: Slot, shown: NDArray[np.int64], has_ties: bool) -> dict[str, Any]:
    graph, games, places = record.graph, record.parameters.games, Map(record)
    assert graph.society is not None
    ties_move = has_ties and len(record.moves) > 0
    in_a_frame = 2 * len(games) * len(shown) + 2 * len(graph.ties) * ties_move
    frames = thinned(record.snapshots, min(_MOST_NUMBERS // in_a_frame, _MOST_FRAMES))
    ties = (
        [record.ties_at(frame.step) for frame in frames[: None if ties_move else 1]]
        if has_ties
        else [graph.ties[:0]]
    )
    slots = [_slots(record, game, slot) for game in games]
    strategies, memes = zip(*(_strategies(record, each, frames, shown) for each in slots), strict=True)
    return {
        "steps": [frame.step for frame in frames],
        "size": places.size.tolist(),
        "spacing": places.spacing * (graph.agents / len(shown)) ** 0.5,
        "societies": [
            [shortened(society_label(record.names[side])), float(x)] for side, x in places.middles.items()
        ],
        "audiences": [TOWARDS[audience] for audience in audiences(record)],
        "names": [shortened(graph.name_of(agent), 60) for agent in shown] if graph.names else None,
        "events": [
            [event.step, shortened(event_in_words(event, record.names, games), 100)]
            for event in record.parameters.events
        ],
        "games": [_game(record, *each, frames) for each in zip(slots, strategies, strict=True)],
        "first": [games.index(slot.game), slot.number, TOWARDS[slot.audience]],
        "packed": {
            "points": _packed([np.rint(places.points[shown] * _FULL_SCALE / places.size)]),
            "ties": _packed(ties),
            "memes": _packed(list(np.stack(memes, axis=2))),
            "zealots": _packed([frame.zealot[shown] for frame in frames]),
        },
        "fullScale": _FULL_SCALE,
    }


def _slots(record: Record, game: Game, chosen: Slot) -> list[Slot]:
    slots = (
        with_inventions(record, Slot(game, locus), _MOST_INVENTED, audiences(record)) for locus in game.loci
    )
    return [chosen if (game, slot.number) == (chosen.game, chosen.number) else slot for slot in slots]


def _strategies(
    record: Record, slots: list[Slot], frames: list[Snapshot], shown: NDArray[np.int64]
) -> tuple[Any, NDArray[Any]]:
    """A game's strategies as places in its slots, and the number of each by (frame, agent, audience)."""
    game = slots[0].game
    if not game.invents:
        number = record.parameters.games.index(game)
        return game.strategies, np.array([frame.memes[shown, number] for frame in frames])
    agents = frames[0]._replace(memes=np.concatenate([frame.memes[shown] for frame in frames]))
    held = [
        np.column_stack([memes_held(record, slot._replace(audience=to), agents) for to in AUDIENCES])
        for slot in slots
    ]
    sizes = [len(slot.locus.memes) for slot in slots]
    distinct, numbers = np.unique(np.ravel_multi_index(held, sizes), return_inverse=True)
    return np.column_stack(np.unravel_index(distinct, sizes)).tolist(), numbers.reshape(
        len(frames), len(shown), 2
    )


def _game(record: Record, slots: list[Slot], strategies: Any, frames: list[Snapshot]) -> dict[str, Any]:
    game, measures = slots[0].game, []
    for column in headlines(record, game):
        values = record.steps[column.name].to_numpy(float)
        steps, means = window_means(values)
        measures.append(
            {
                "name": measure_name(column),
                "meaning": column.meaning,
                "colour": measure_colour(column.measure),
                "steps": steps.astype(int).tolist(),
                "line": _rounded(means),
                "values": _rounded(values[[frame.step for frame in frames]]),
            }
        )
    loci = [
        {
            "name": locus.name,
            "memes": [[meme.label, meme.habit, meme_colour(game, meme.name)] for meme in locus.memes],
        }
        for _, locus, _ in slots
    ]
    return {"title": game.title, "loci": loci, "strategies": strategies, "measures": measures}


def _rounded(values: NDArray[np.float64]) -> list[float | None]:
    return [None if np.isnan(value) else round(value, 5) for value in values.tolist()]


def _packed(frames: list[Any]) -> dict[str, Any]:
    """Frames of 16-bit numbers. Each is stored as its difference from the one before, which packs well."""
    numbers = np.array(frames).astype("<u2").reshape(len(frames), -1)
    numbers[1:] ^= numbers[:-1].copy()
    return {"width": numbers.shape[1], "bytes": base64.b64encode(zlib.compress(numbers.tobytes())).decode()}


def _part(name: str) -> str:
    return files("memetics.viz.figures").joinpath(name).read_text(encoding="utf-8")
