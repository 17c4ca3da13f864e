"""The frames of a run that a page cannot make: one with its author's own code, or a large or slow one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from memetics.engines.browser.pack import Pack
from memetics.games.interface import Game
from memetics.records.queries import Slot, audiences, meme_shares, memes_held, thinned, with_inventions
from memetics.records.record import AUDIENCES, Record, Snapshot
from memetics.records.wording import shortened
from memetics.viz.drawing.description import MOST_SHOWN, describe_meme
from memetics.viz.layout import positions

MOST_AGENTS, MOST_TIES = 10_000, 20_000  # that are drawn

_MOST_NUMBERS = 1_000_000  # in all frames together, which keeps a page to about a megabyte at most
_MOST_FRAMES, _MOST_ROWS = 501, 1_000
_FULL_SCALE = 4096  # of a position. Its other bits are zeros, which pack well.


def stored_figure(pack: Pack, record: Record, chosen: Slot, description: dict[str, Any]) -> dict[str, Any]:
    """What `StoredFilm` takes. The most held invented memes are described as if they were listed."""
    graph, games, last = record.graph, record.parameters.games, record.parameters.steps
    shown, notes = np.arange(graph.agents), []
    if graph.agents > MOST_AGENTS:
        shown = np.sort(np.random.default_rng(0).choice(graph.agents, MOST_AGENTS, replace=False))
        notes.append(f"The picture shows {len(shown):,} agents, drawn by lot. The key and charts count all.")
    if not (has_ties := graph.agents <= MOST_AGENTS and len(graph.ties) <= MOST_TIES):
        notes.append("The ties are too many to draw.")
    ties_move = has_ties and len(record.moves) > 0
    in_a_frame = 2 * len(games) * len(shown) + 2 * len(graph.ties) * ties_move
    frames = thinned(record.snapshots, min(_MOST_NUMBERS // in_a_frame, _MOST_FRAMES))
    ties = [record.ties_at(frame.step) for frame in frames[: None if ties_move else 1] if has_ties]

    gap = frames[1].step if last else 1
    stride = next((n for n in range(1, gap) if gap % n == 0 and last <= n * _MOST_ROWS), gap)
    rows = np.r_[0:last:stride, last]
    slots = [_slots(record, game, chosen) for game in games]
    strategies, memes = zip(*(_strategies(record, each, frames, shown) for each in slots), strict=True)
    names = [
        shortened(graph.name_of(agent), 60) if graph.names else f"Agent {agent}" for agent in shown.tolist()
    ]
    measures = record.steps.reindex(columns=description["columns"]).to_numpy(np.float32)
    places = positions(graph, record.parameters)[shown]
    return {
        "description": description
        | {
            "names": names if graph.names or len(shown) < graph.agents else None,
            "invents": False,
            "hasPayoffs": False,
            "games": _games(description["games"], slots, strategies),
        },
        "notes": notes,
        "stride": stride,
        "every": gap // stride,
        "places": pack.laid_out(np.rint(places * _FULL_SCALE) / _FULL_SCALE),
        "society": pack.laid_out(np.array(graph.society, np.int8)[shown]),
        "stored": {
            "measures": pack.laid_out(measures[rows]),
            "shares": pack.laid_out(_shares(record, slots, rows)),
            "ties": _changes(pack, ties or [graph.ties[:0]]),
            "memes": _changes(pack, list(np.stack(memes, axis=2))),
            "zealot": _changes(pack, [frame.zealot[shown] for frame in frames]),
        },
    }


def _slots(record: Record, game: Game, chosen: Slot) -> list[Slot]:
    slots = (with_inventions(record, Slot(game, locus), MOST_SHOWN, audiences(record)) for locus in game.loci)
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
    strategies = np.column_stack(np.unravel_index(distinct, sizes)).tolist()
    return strategies, numbers.reshape(len(frames), len(shown), 2)


def _games(described: list[dict[str, Any]], slots: list[list[Slot]], strategies: Any) -> list[dict[str, Any]]:
    games, first = [], 0
    for game, its_slots, its_strategies in zip(described, slots, strategies, strict=True):
        loci = []
        for locus, slot in zip(game["loci"], its_slots, strict=True):
            memes = [
                describe_meme(slot.game, meme, number, with_rules=False) | {"gathers": False}
                for number, meme in enumerate(slot.locus.memes, first)
            ]
            loci.append(locus | {"memes": memes, "memeOf": [each[slot.number] for each in its_strategies]})
            first += len(memes)
        games.append(game | {"loci": loci, "hasDeception": False})
    return games


def _shares(record: Record, slots: list[list[Slot]], rows: NDArray[np.int64]) -> NDArray[np.float32]:
    """By row, and then by society, audience and meme."""
    shares = [
        meme_shares(record, slot._replace(audience=to), society)[rows]
        for society in range(2)
        for to in AUDIENCES
        for each in slots
        for slot in each
    ]
    return np.hstack(shares).astype(np.float32)


def _changes(pack: Pack, frames: list[Any]) -> Any:
    """Frames of 16-bit numbers. Each is stored as its difference from the one before, which packs well."""
    numbers = np.array(frames).astype(np.int16).reshape(len(frames), -1)
    numbers[1:] ^= numbers[:-1].copy()
    return pack.laid_out(numbers)
