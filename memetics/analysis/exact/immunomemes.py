"""Immunomemes, exactly: how much each meme, when the hosts hold it, lowers an invader's advantage."""

from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.exact.payoffs import FASPEEL, Memes, Strategies, numbers_of, payoffs_among, words_of
from memetics.analysis.report import Report
from memetics.core.phrases import first_few
from memetics.games.interface import Game

USUAL_INVADER = "edge/bluff/believe"
ANY = "any"
_CODE = [locus.name for locus in FASPEEL.loci].index("code")
_MOST_TOLD = 3


def immunomemes(
    invader: str = USUAL_INVADER,
    hosts: Strategies = None,
    *,
    rivalry: float | None = None,
    slip: float = 0.0,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """For each Faspeel meme, how much it lowers a rare invader's advantage over the hosts.

    Each host is tried with the meme, and with each of its rivals in turn. The usual hosts are all that
    share the invader's code. The invader "any" is whichever strategy gains most on each host.
    """
    hosts = words_of(hosts)
    payoffs = payoffs_among(None, rivalry, slip, memes=memes, house=house, about=(invader, hosts))
    game = payoffs.game
    if str(invader).strip().lower() == ANY:
        advantage, invader, code = payoffs.gains().max(axis=0), "the strongest invader", 0
    else:
        number = payoffs.place(invader)
        advantage, invader = payoffs.gains()[number], payoffs.names[number]
        code = game.strategies[number][_CODE]
    if hosts:
        numbers = numbers_of(hosts, game)
        among = first_few(map(game.write, numbers))
    else:
        numbers = tuple(n for n, held in enumerate(game.strategies) if held[_CODE] == code)
        among = f"the {len(numbers)} strategies with the {game.loci[_CODE].names[code]} code"
    own, rows = np.diag(payoffs.table), []
    for name, (locus, meme) in game.places.items():
        variants = _variants(game, numbers, locus)
        holders, rivals = variants[:, meme], np.delete(variants, meme, axis=1)
        with_it, without = advantage[holders].mean(), advantage[rivals].mean()
        with_first = advantage[variants[:, 0]].mean()
        protection, over_first, cost = payoffs.without_rounding(
            np.array([without - with_it, with_first - with_it, own[rivals].mean() - own[holders].mean()])
        )
        rows.append(
            {
                "meme": name,
                "locus": game.loci[locus].name,
                "protection": protection,
                "advantage_with": with_it,
                "advantage_without": without,
                "over_first": over_first,
                "hosts_safe": (advantage[holders] <= 0).mean(),
                "cost": cost,
            }
        )
    found = pd.DataFrame(rows).sort_values("protection", ascending=False, kind="stable", ignore_index=True)
    report = Report(
        "immunomemes",
        f"Immunomemes against {invader}",
        f"Protection is how much a meme lowers the advantage of {invader} as a rare newcomer, compared with "
        "the mean of the other memes of its locus (or, in a column of its own, with the first of them). "
        "Cost is how much it lowers the hosts' payoff among themselves. Both are exact means over hosts "
        f"made from {among}, in {payoffs.terms}.",
        _told(found, invader),
        {"memes": found},
        payoffs.settings | {"invader": invader, "hosts": [game.write(number) for number in numbers]},
        shown=("memes",),
    )
    return payoffs.noted(report)


def _variants(game: Game, hosts: tuple[int, ...], locus: int) -> np.ndarray:
    """By (host, meme): the host with that meme put in at this locus."""
    held = [game.strategies[host] for host in hosts]
    memes = range(len(game.loci[locus].memes))
    return np.array([[game.numbers[*one[:locus], meme, *one[locus + 1 :]] for meme in memes] for one in held])


def _told(found: pd.DataFrame, invader: str) -> tuple[str, ...]:
    protective, worst = found[found.protection > 0].head(_MOST_TOLD), found.iloc[-1]
    if protective.empty:
        return (f"No meme makes any difference to the advantage of {invader}.",)
    return (
        *(
            f"Against hosts with {row.meme}, the advantage of {invader} is {row.advantage_with:+.3f}, "
            f"and with another {row.locus} it is {row.advantage_without:+.3f}."
            for row in protective.itertuples()
        ),
        f"The meme that helps the invader most is {worst.meme}, which adds {-worst.protection:.3f} to its "
        "advantage.",
    )
