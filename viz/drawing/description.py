"""All that the drawing needs to know about a run before its first frame, as plain data."""

from typing import Any

from memetics.core.phrases import capital
from memetics.dynamics.measures import WITHIN, Column, columns
from memetics.engines.simulation import Simulation
from memetics.games.interface import BY_SOCIETY, ONCE, Game, Meme
from memetics.games.variants import variant_in_words
from memetics.records.record import Record
from memetics.records.side_measures import main_side_measure
from memetics.records.wording import society_label
from memetics.viz.glossary import GENERAL, general_terms, glossary, sense_of
from memetics.viz.palette import PAYOFF_RAMP, SOCIETY_COLOURS, meme_colour

MOST_SHOWN = 6  # invented memes, at one locus and for one audience

_IN_ORDER = ("cooperation", "deception", "truthfulness", "trust", "lying", "stalled")
_TALL_CHARTS = 4
_TALL_BESIDE_BOARDS = 2
_LONGEST_KEY = 90  # characters
_SIDED = {"deceives": "Who deceives strangers", "wins": "Who beats strangers"}
_OTHER = f"Invented memes that have not taken hold, or are not among the {MOST_SHOWN} most held at this step."
_FULL_SCALE = ("cooperation", "truthfulness", "trust")


def describe(run: Simulation | Record, with_rules: bool = True) -> dict[str, Any]:
    """The societies, and each game's memes and charts. `columns` names the measures that the charts use.

    Without the memes' rules, the legend always has room for their habits.
    """
    sizes, played = run.graph.sizes, run.games if isinstance(run, Simulation) else run.parameters.games
    games = [_game(played, game, all(sizes), with_rules) for game in played]
    used = (name for game in games for chart in game["charts"] for name in chart["columns"].values())
    return {
        "societies": [
            {"name": society_label(name), "size": size, "colour": colour}
            for name, size, colour in zip(run.names, sizes, SOCIETY_COLOURS, strict=True)
        ],
        "names": run.graph.names,
        "hasAudiences": has_two_audiences(run),
        "hasPayoffs": True,
        "invents": any(game.invents for game in played),
        "mostInvented": MOST_SHOWN,
        "games": games,
        "columns": list(dict.fromkeys(used)),
        "ramp": PAYOFF_RAMP,
        "glossary": general_terms(played),
    }


def has_two_audiences(run: Simulation | Record) -> bool:
    """Whether agents have one strategy for kin and another for strangers."""
    return all(run.graph.sizes) and run.parameters.audiences == "two"


def describe_meme(game: Game, meme: Meme, number: int, with_rules: bool) -> dict[str, Any]:
    """`number` is its place in a row of shares."""
    return {
        "name": meme.label,
        "habit": meme.habit if _has_room(meme) or not with_rules else "",
        "rule": str(meme.sentence or "") if with_rules else "",
        "tip": _OTHER if meme.gathers else sense_of(meme),
        "gathers": meme.gathers,
        "colour": meme_colour(game, meme.name),
        "number": number,
    }


def _game(games: tuple[Game, ...], game: Game, has_border: bool, with_rules: bool) -> dict[str, Any]:
    terms = glossary([game])
    first = sum(len(other.places) for other in games[: games.index(game)])
    numbers = {name: first + number for number, name in enumerate(game.places)}
    loci = [
        {
            "name": locus.name,
            "tip": terms[locus.name],
            "memeOf": [strategy[place] for strategy in game.strategies],
            "memes": [describe_meme(game, meme, numbers[meme.name], with_rules) for meme in locus.memes],
        }
        for place, locus in enumerate(game.loci)
    ]
    return {
        "title": game.title,
        "houseRules": " ".join(variant_in_words(game, strategies=())),
        "loci": loci,
        "charts": _charts(games, game, terms, has_border),
        "hasDeception": game.has_deception,
        "hasTables": game.table_size is not None,
        "hasSides": game.side_size is not None,
    }


def _has_room(meme: Meme) -> bool:
    """Whether the legend gives the habit beside the rule. It is always there on hover."""
    return not meme.sentence or len(f"{meme.sentence}{meme.habit}") <= _LONGEST_KEY


def _charts(
    games: tuple[Game, ...], game: Game, terms: dict[str, str], has_border: bool
) -> list[dict[str, Any]]:
    by_measure: dict[str, list[Column]] = {}
    for column in columns(games).values():
        if column.compute and (column.game is game or (column.game is None and len(games) == 1)):
            by_measure.setdefault(column.measure, []).append(column)
    tall = [name for name in (*_IN_ORDER, "payoff") if name in by_measure][:_TALL_CHARTS]
    sided = [name for name in _SIDED if name in by_measure and has_border]
    boards = _charts_of_boards(game, by_measure, terms)
    if boards:
        tall, sided = tall[:_TALL_BESIDE_BOARDS], sided[:1]
    return boards + [
        {
            "title": _SIDED.get(name, name.capitalize()),
            "note": ""
            if name in _SIDED or by_measure[name][0].label.startswith(name[:4])
            else by_measure[name][0].label,
            "tip": terms[name] + (f" {GENERAL['across']}" if name in _SIDED else ""),
            "isShare": by_measure[name][0].is_share,
            "fullScale": name in _FULL_SCALE,
            "sided": name in _SIDED,
            "columns": {column.place: column.name for column in by_measure[name] if column.place != WITHIN},
        }
        for name in (*tall, *sided)
    ]


def _charts_of_boards(
    game: Game, by_measure: dict[str, list[Column]], terms: dict[str, str]
) -> list[dict[str, Any]]:
    """Of the measures that are counted only where strangers meet. They come first."""
    main = main_side_measure([game])
    return [
        {
            "title": capital(measure.label),
            "note": measure.meaning.removeprefix("share of ") if measure.name == main else "",
            "tip": terms[measure.name],
            "isShare": True,
            "fullScale": measure.name == main,
            "sided": measure.reported == BY_SOCIETY,
            "lines": [("", "in this step", "var(--accent)")] if measure.reported == ONCE else None,
            "columns": {column.place: column.name for column in by_measure[measure.name]},
        }
        for measure in game.measures
        if measure.reported in (ONCE, BY_SOCIETY)
    ]
