"""One run as data for film.js, which makes it again in the browser or plays its stored frames."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

import numpy as np

from memetics.core.arithmetic import ONE
from memetics.dynamics.genome import invented_row
from memetics.engines.browser.pack import Pack
from memetics.engines.browser.subjects import subject_of
from memetics.engines.cost import estimate
from memetics.engines.population import build_graph
from memetics.games.interface import Game
from memetics.games.language.wordings import FIRST_INVENTED
from memetics.parameters.schema import Parameters
from memetics.parameters.versions import DYNAMICS
from memetics.records.claims import Claim, evaluate, read_claim
from memetics.records.inventions import TAKES_HOLD
from memetics.records.queries import Slot, audiences
from memetics.records.record import Record
from memetics.records.wording import event_in_words, shortened
from memetics.viz.drawing.description import describe
from memetics.viz.glossary import HOLDER
from memetics.viz.layout import positions
from memetics.viz.page.live.choices import choices_for
from memetics.viz.page.live.stored import MOST_AGENTS, MOST_TIES, stored_figure
from memetics.viz.palette import meme_colour

MODULES = ("live.js", "curves.js")

_MOST_SECONDS, _MOST_SECONDS_IN_A_STEP = 60, 0.1  # by the estimate for an installed Memetics
_MOST_ROWS = 5_000  # of a chart
_MOST_FRAME_BYTES = 40_000_000  # that the browser keeps of one run
_SHEETS = (("drawing", "controls.css"), ("drawing", "drawing.css"), ("page.live", "live.css"))


def add_style(pack: Pack) -> None:
    """The style of the shadow roots that `MODULES` build."""
    sheets = (files(f"memetics.viz.{package}").joinpath(name) for package, name in _SHEETS)
    pack.data["style"] = "".join(sheet.read_text("utf-8") for sheet in sheets)


def add_figure(
    pack: Pack, token: str, record: Record, slot: Slot, others: Mapping[str, Parameters] | None
) -> None:
    """The figure opens coloured by `slot`. A link to one of the `others` may bring that run into it.

    With None in their place, its frames are stored even if the page could make them.
    """
    parameters, games = record.parameters, record.parameters.games
    description = describe(record, with_rules=False)
    figure: dict[str, Any] = {
        "description": description,
        "steps": parameters.steps,
        "digest": record.digest,
        "events": marks_of(parameters, record.names),
        "view": {
            "game": games.index(slot.game),
            "locus": slot.number,
            "audience": int(description["hasAudiences"] and slot.audience != audiences(record)[0]),
        },
    }
    if others is not None and _can_be_made(record):
        figure |= _made_figure(pack, record, description["columns"])
        figure["choices"] = choices_for(pack, record, others)
        figure["late"] = _late_means(record, description)
    else:
        figure |= stored_figure(pack, record, slot, description)
    if (stride := figure["stride"]) > 1:
        figure["notes"] = [*figure.get("notes", ()), f"The charts show one step in every {stride:,}."]
    pack.data.setdefault("figures", {})[token] = figure


def marks_of(parameters: Parameters, names: Sequence[str]) -> list[tuple[int, str]]:
    """Each event's step and words."""
    games = parameters.games
    return [(event.step, shortened(event_in_words(event, names, games), 100)) for event in parameters.events]


def _can_be_made(record: Record) -> bool:
    """Whether a page can make this run as its reader watches."""
    parameters, graph = record.parameters, record.graph
    if parameters.own_code or record.dynamics != DYNAMICS:
        return False
    most = min(_MOST_SECONDS, _MOST_SECONDS_IN_A_STEP * (parameters.steps + 10))
    is_small = graph.agents <= MOST_AGENTS and len(graph.ties) <= MOST_TIES
    return (
        is_small and estimate(parameters).seconds <= most and build_graph(parameters).digest == graph.digest
    )


def _made_figure(pack: Pack, record: Record, columns: list[str]) -> dict[str, Any]:
    parameters, graph, games = record.parameters, record.graph, record.parameters.games
    stride = max(-(-parameters.steps // _MOST_ROWS), 1)
    in_a_frame = (6 + 20 * len(games)) * graph.agents + (8 + len(games)) * len(graph.ties)
    return {
        "key": pack.add_run(parameters),
        "stride": stride,  # steps from one row of the charts to the next
        "every": parameters.steps // stride * in_a_frame // _MOST_FRAME_BYTES + 1,  # rows to a frame
        "places": pack.laid_out(positions(graph, parameters)),
        "society": pack.laid_out(np.array(graph.society, np.int8)),
        "subjects": [subject_of(read_claim(f"{name}@0"), games) for name in columns],
        "deceivedFrom": ONE // 2,
        "inventing": {
            "first": FIRST_INVENTED,
            "takesHold": TAKES_HOLD,
            "holder": HOLDER,
            "loci": [
                {
                    "game": number,
                    "locus": locus,
                    "row": invented_row(len(games), number, written),
                    "memes": pack.laid_out(np.frombuffer(_inventable(game, locus), np.uint8)),
                }
                for number, game in enumerate(games)
                for written, locus in enumerate(game.lexicon.inventable if game.invents else ())
            ],
        },
    }


def _late_means(record: Record, description: dict[str, Any]) -> dict[str, Any]:
    """The last tenth of the steps, and the author's mean there of each game's first charted measure."""
    measures = []
    for game in description["games"]:
        for chart in game["charts"][:1]:
            name = chart["columns"][""]
            mean = evaluate(f"{name}@late", record)
            measures.append(
                {
                    "title": chart["title"] + f" in {game['title']}" * (len(description["games"]) > 1),
                    "isShare": chart["isShare"],
                    "column": description["columns"].index(name),
                    "authors": None if np.isnan(mean) else mean,
                }
            )
    return {"window": Claim("payoff", "late").window(record.parameters.steps), "measures": measures}


@lru_cache(maxsize=6)
def _inventable(game: Game, locus: int) -> bytes:
    """Every meme that a reader's run could invent: a line of names, one of colours and one of habits."""
    numbers = range(len(game.lexicon.inventable[locus].wordings))
    memes = [game.lexicon.meme(locus, FIRST_INVENTED + number) for number in numbers]
    rows = [(meme.name, meme_colour(game, meme.name), meme.habit) for meme in memes]
    return "\n".join(map("\t".join, zip(*rows, strict=True))).encode()
