"""A measure or a meme's share, as the sums that a page takes of each step's tally."""

from typing import Any

import numpy as np

from memetics.dynamics.genome import invented_row
from memetics.dynamics.measures import columns
from memetics.dynamics.tally import tally_width, view_tally
from memetics.games.interface import Game
from memetics.parameters.schema import SOCIETIES
from memetics.records.claims import Claim
from memetics.records.record import AUDIENCES


def subject_of(claim: Claim, games: tuple[Game, ...]) -> dict[str, Any]:
    """What `Running.value` takes: the places of the tally to sum `above` and `below` the line.

    With nothing `below`, it is a count. An invented meme's holders are counted among the agents instead.
    "Other" is all the invented memes of its locus.
    """
    places = view_tally(np.arange(tally_width(games))[None], games)
    if column := columns(games).get(claim.subject):
        if column.compute is None:
            return {"above": [], "below": []}
        above, below = column.compute.parts(places)
        return {"above": _listed(above), "below": _listed(below), "inUnits": column.compute.in_units}
    number, game = next((n, game) for n, game in enumerate(games) if game.place_of(claim.subject))
    locus, meme = game.place_of(claim.subject) or (0, 0)
    societies = [n for n, name in enumerate(SOCIETIES) if claim.society in (None, name)]
    audiences = [n for n, name in enumerate(AUDIENCES) if claim.audience in (None, name)]
    census = places.census[0, number][np.ix_(societies, audiences)][..., : len(game.strategies)]
    if claim.subject in game.places:
        return {
            "above": _listed(census[..., np.array(game.strategies)[:, locus] == meme]),
            "below": _listed(census),
        }
    row = invented_row(len(games), number, list(game.lexicon.inventable).index(locus))
    invented = {"row": row, "meme": meme, "societies": societies, "audiences": audiences}
    return {"above": [], "below": _listed(census), "invented": invented}


def _listed(places: Any) -> list[int] | None:
    return None if places is None else places.reshape(-1).tolist()
