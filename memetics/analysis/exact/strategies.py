"""Analyses of strategies one by one: the table, replies and invaders, likenesses, and exploitability."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.exact.payoffs import (
    TIE,
    Matrix,
    Memes,
    Payoffs,
    Strategies,
    numbers_of,
    payoffs_among,
    words_of,
)
from memetics.analysis.report import MOST_COLUMNS, Report
from memetics.core.errors import InputError
from memetics.core.phrases import counted, first_few
from memetics.games.faspeel.best import best_against
from memetics.games.faspeel.book import ways_to_play

INVADES, BY_NUMBERS, DRIFTS, REPELLED = "invades", "invades after drift", "drifts", "is repelled"

_DECIDING = ("together", "win_a", "draw")  # the payoff at any rivalry follows from these
_COUNTED = ("bumps", "matches", "lies", "deceptions", "misunderstandings", "truths", "beliefs", "stalled")
_MOST_POSITIONS = 500_000  # pairs of scores, over all the strategies that are exploited: some minutes


def table(
    strategies: Strategies = None,
    *,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """The exact payoff of each strategy against each: of all of them, or of those given."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, memes=memes, house=house)
    means, own = payoffs.table.mean(axis=1), np.diag(payoffs.table)
    ranking = pd.DataFrame(
        {
            "strategy": payoffs.names,
            "mean": means,
            "against_itself": own,
            "worst": payoffs.table.min(axis=1),
            "best": payoffs.table.max(axis=1),
        }
    )
    sentences = (
        f"Against an even mix of them, the highest mean payoff is {means.max():.3f}, "
        f"for {first_few(_highest(payoffs, means))}.",
        f"Against its own kind, the highest payoff is {own.max():.3f}, "
        f"for {first_few(_highest(payoffs, own))}.",
    )
    report = Report(
        "table",
        "The payoff table",
        f"The exact expected payoff of the row's strategy against the column's, in {payoffs.terms}.",
        sentences,
        {"payoffs": payoffs.square(payoffs.table), "ranking": _sorted(ranking, "mean")},
        {**payoffs.settings, "strategies": payoffs.names},
        shown=("payoffs",) if len(own) <= MOST_COLUMNS else ("ranking",),
    )
    return payoffs.noted(report)


def replies(
    strategy: str,
    *,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """A strategy's best replies, and who can invade a society that holds it."""
    payoffs = payoffs_among(None, rivalry, slip, matrix, memes=memes, house=house, about=strategy)
    host = payoffs.place(strategy)
    name, earned, gains = payoffs.names[host], payoffs.table[:, host], payoffs.gains()
    newcomers = pd.DataFrame(
        {
            "strategy": payoffs.names,
            "payoff": earned,
            "host_payoff": payoffs.table[host],
            "advantage_when_rare": gains[:, host],
            "advantage_when_common": 0.0 - gains[host],
            "fate": fates(payoffs, host),
        }
    )
    newcomers = _sorted(newcomers.drop(index=host), "payoff")
    by_fate = {
        fate: list(newcomers.strategy[newcomers.fate == fate]) for fate in (INVADES, BY_NUMBERS, DRIFTS)
    }
    best = _highest(payoffs, earned)
    sentences = (
        f"Among its own kind, {name} earns {earned[host]:.3f}.",
        f"The best reply earns {earned.max():.3f} against it: {first_few(best)}.",
        *_invasions(by_fate, len(newcomers)),
    )
    values = {
        "strategy": name,
        "own_payoff": earned[host],
        "best_payoff": earned.max(),
        "best_replies": best,
        "invaders": by_fate[INVADES],
        "invaders_after_drift": by_fate[BY_NUMBERS],
        "neutral": by_fate[DRIFTS],
    }
    report = Report(
        "replies",
        f"Who can invade {name}",
        f"The exact payoff of a rare newcomer in a large, well-mixed society of {name}, in {payoffs.terms}.",
        sentences,
        {"newcomers": newcomers},
        payoffs.settings | values,
        shown=("newcomers",),
    )
    return payoffs.noted(report)


def fates(payoffs: Payoffs, host: int) -> list[str]:
    """What becomes of each strategy as a rare newcomer, by Maynard Smith's two conditions."""
    gains = payoffs.gains()
    rare, common = gains[:, host], -gains[host]
    conditions = [rare > 0, rare < 0, common > 0, common < 0]
    return np.select(conditions, [INVADES, REPELLED, BY_NUMBERS, REPELLED], DRIFTS).tolist()


def _invasions(by_fate: dict[str, list[str]], others: int) -> list[str]:
    invaders, slow, neutral = by_fate.values()
    sentences = [
        f"It can be invaded at once by {counted(len(invaders), 'rival')}, out of {others}."
        if invaders
        else "No strategy earns more against it than it does itself, so it is a Nash equilibrium."
    ]
    if slow:
        sentences.append(f"Level with it when alone, and ahead once there are several: {first_few(slow)}.")
    if neutral:
        sentences.append(
            f"Level with it in any mix of the two, and so free to drift in: {first_few(neutral)}."
        )
    return sentences


def alike(strategies: Strategies = None, *, slip: float = 0.0, memes: Memes = None, **house: Any) -> Report:
    """Which Faspeel strategies earn and concede the same against every strategy of a set, at any rivalry."""
    payoffs = payoffs_among(strategies, slip=slip, fewest=2, memes=memes, house=house)
    names = payoffs.names
    profiles = {name: np.hstack([means, means.T]) for name, means in payoffs.means().items()}
    deciding = np.hstack([profiles[name] for name in _DECIDING])
    firsts = [int((np.abs(deciding - row).max(axis=1) <= TIE).argmax()) for row in deciding]
    kinds = [[place for place, found in enumerate(firsts) if found == first] for first in sorted(set(firsts))]
    groups = [kind for kind in kinds if len(kind) > 1]
    rows = [
        (
            number,
            ", ".join(names[place] for place in group),
            ", ".join(name for name in _COUNTED if np.ptp(profiles[name][group], axis=0).max() > 100 * TIE),
        )
        for number, group in enumerate(groups, 1)
    ]
    sentences = [
        f"These {len(names)} strategies come to {counted(len(kinds), 'kind')} that payoff tells apart."
    ]
    if groups:
        largest = max(groups, key=len)
        sentences += [
            f"The largest group that behaves alike is {first_few(names[place] for place in largest)}.",
            "Within a group, imitation favours none over another, so their memes spread by chance alone.",
        ]
    with_slip = f" with slip {slip:g}" if slip else ""
    report = Report(
        "alike",
        "Strategies that behave alike",
        f"Groups of Faspeel strategies{with_slip} that earn the same from each of the {len(names)} "
        "strategies, and concede the same to each, at every rivalry.",
        tuple(sentences),
        {
            "groups": pd.DataFrame(rows, columns=["group", "strategies", "differ_in"]),
            "kinds": pd.DataFrame({"strategy": names, "like": [names[first] for first in firsts]}),
        },
        {
            "slip": slip,
            "kinds": len(kinds),
            "groups": [[names[place] for place in group] for group in groups],
        },
        shown=("groups",) if groups else (),
    )
    return payoffs.noted(report)


def exploit(
    strategies: Strategies = None, *, rivalry: float | None = None, memes: Memes = None, **house: Any
) -> Report:
    """The most that any player can earn against known Faspeel strategies, beside the best strategy.

    Against one whose play rests on chances that the other does not see, the best player's payoff is empty.
    """
    strategies = words_of(strategies)
    everyone = payoffs_among(None, rivalry, memes=memes, house=house, about=strategies)
    game, rivalry, rows = everyone.game, everyone.settings["rivalry"], []
    if len(numbers := numbers_of(strategies, game)) * game.house.target**2 > _MOST_POSITIONS:
        raise InputError(
            f"The best play against {len(numbers):,} strategies, at a target of {game.house.target}, would "
            f"take too long to work out. Name at most {_MOST_POSITIONS // game.house.target**2:,}."
        )
    for number in numbers:
        name, earned = game.write(number), everyone.table[:, number]
        best = best_against(number, rivalry, game).value if len(ways_to_play(game, number)) == 1 else np.nan
        gains = everyone.without_rounding(best - np.array([earned[number], earned.max()]))
        rows.append((name, earned[number], _highest(everyone, earned)[0], earned.max(), best, *gains))
    columns = ["against_itself", "best_reply", "best_reply_payoff", "best_player_payoff"]
    found = pd.DataFrame(rows, columns=["strategy", *columns, "exploitability", "beyond_best_reply"])
    found = _sorted(found, "exploitability", ascending=True)
    report = Report(
        "exploit",
        f"How exploitable {found.strategy[0]} is" if len(found) == 1 else "How exploitable each strategy is",
        "The exact payoff of the best possible player, who knows the strategy and sees only what a player "
        f"sees, in {everyone.terms}. Exploitability is that payoff less what the strategy earns against "
        "itself."
        + " It is left out where a strategy's play rests on chances."
        * bool(found.exploitability.isna().any()),
        (*_exploitation(found, len(game.strategies)), *_unsolved(found)),
        {"exploitability": found},
        everyone.settings
        | {"rivals": len(game.strategies)}
        | (found.iloc[0].to_dict() if len(found) == 1 else {}),
        shown=("exploitability",) if len(found) > 1 else (),
    )
    return everyone.noted(report)


def _exploitation(every: pd.DataFrame, rivals: int) -> Iterator[str]:
    found = every.dropna()
    if len(every) == 1:
        only = every.iloc[0]
        yield f"Against itself, {only.strategy} earns {only.against_itself:.3f}."
        yield (
            f"The best of the {rivals:,} strategies, {only.best_reply}, earns {only.best_reply_payoff:.3f} "
            "against it."
        )
    if found.empty:
        return
    least, most = found.iloc[0], found.iloc[-1]
    if len(found) == 1:
        against = f"Against {least.strategy}, the" if len(every) > 1 else "The"
        yield (
            f"{against} best player of all earns {least.best_player_payoff:.3f}, "
            f"so its exploitability is {least.exploitability:.3f}."
        )
        return
    softest = found.strategy[found.exploitability >= most.exploitability - TIE]
    hardest = found.strategy[found.exploitability <= least.exploitability + TIE]
    if len(hardest) == len(found):
        yield f"Each of the {len(found)} has an exploitability of {least.exploitability:.3f}."
    else:
        yield f"The lowest exploitability is {least.exploitability:.3f}, for {first_few(hardest)}."
        yield f"The highest is {most.exploitability:.3f}, for {first_few(softest)}."
    yield (
        f"Against {(found.beyond_best_reply > 0).sum()} of these {len(found)}, the best player earns more "
        f"than any of the {rivals:,} strategies can."
    )


def _unsolved(found: pd.DataFrame) -> Iterator[str]:
    if names := list(found.strategy[found.exploitability.isna()]):
        yield (
            f"The best play against {first_few(names)} cannot be worked out, since it rests on chances that "
            "the other player does not see. It earns at least as much as the best reply."
        )


def _highest(payoffs: Payoffs, values: np.ndarray) -> list[str]:
    names = payoffs.names
    return [names[place] for place in np.flatnonzero(values >= values.max() - payoffs.tie)]


def _sorted(frame: pd.DataFrame, column: str, ascending: bool = False) -> pd.DataFrame:
    """Sorted so that rounding does not decide the order of ties."""
    return frame.sort_values(
        column, ascending=ascending, kind="stable", key=lambda values: values.round(12), ignore_index=True
    )
