"""The equilibria of a set of strategies, and the replicator flow among them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp
from scipy.special import softmax

from memetics.analysis.exact.nash import (
    MOST_STRATEGIES,
    Corner,
    equilibrium_sets,
    one_equilibrium,
    rest_points,
)
from memetics.analysis.exact.payoffs import MATRIX, Matrix, Memes, Numbers, Payoffs, Strategies, payoffs_among
from memetics.analysis.exact.strategies import BY_NUMBERS, DRIFTS, fates
from memetics.analysis.report import Report, percent
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import first_few
from memetics.games.faspeel.memes import CROSSED, STRAIGHT
from memetics.parameters.values import listed

_MOST_TOLD = 6  # sets of equilibria that get a sentence
_USUAL_TIME = 200  # divided by the range of the payoffs
_LONGEST_TIME = 10_000  # likewise
_MOMENTS = 401
_VISIBLE = 0.0005  # the smallest share that a sentence names
_OUTCOME = ("payoff", "cooperation", "deception", "gap")
_GAP = "The gap is what the best reply among them earns against a society, less what the society earns."
_EQUILIBRIUM = "An equilibrium is a mix of strategies in which nobody would earn more by changing to another."
_CONTINUUM = (
    "A continuum is a whole range of such mixes, along which a society can drift. Its corners are the "
    "mixes at its ends."
)


def equilibria(
    strategies: Strategies = None,
    *,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """Every symmetric Nash equilibrium among up to ten strategies. Among more, one mix and the pure ones."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2, memes=memes, house=house)
    sets = equilibrium_sets(payoffs) if len(payoffs.numbers) <= MOST_STRATEGIES else []
    if not sets:  # a small set has none if its equilibria need shares too small to tell from 0
        return _some_equilibria(payoffs)
    corners = _corner_table(payoffs, sets)
    sentences = [f"These {len(payoffs.numbers)} strategies have {_sets_in_words(sets)}.", _EQUILIBRIUM]
    sentences += [_CONTINUUM] * any(len(each) > 1 for each in sets)
    sentences += [_told(payoffs, each) for each in sets[:_MOST_TOLD]]
    sentences += ["The table has the rest."] * (len(sets) > _MOST_TOLD)
    sentences.append(f"The largest best-reply gap in the table is {_gap_in_words(corners.gap.max())}.")
    report = Report(
        "equilibria",
        "Equilibria",
        f"Every symmetric Nash equilibrium among these strategies, in {payoffs.terms}. Rows with the same "
        "number are the corners of a continuum: every mixture of them is an equilibrium too. Stability is "
        f"against any mix of these strategies, and is that of the corner itself. {_GAP}",
        tuple(sentences),
        {"equilibria": corners, "payoffs": payoffs.square(payoffs.table)},
        payoffs.settings | {"strategies": payoffs.names, "complete": True, "sets": len(sets)},
        shown=("equilibria",),
    )
    return payoffs.noted(report)


def _sets_in_words(sets: list[list[Corner]]) -> str:
    isolated = sum(len(corners) == 1 for corners in sets)
    kinds = (
        (isolated, "isolated equilibrium", "isolated equilibria"),
        (len(sets) - isolated, "continuum of equilibria", "continua of equilibria"),
    )
    return first_few(f"{count} {one if count == 1 else many}" for count, one, many in kinds if count)


def _corner_table(payoffs: Payoffs, sets: list[list[Corner]]) -> pd.DataFrame:
    rows = [
        (number, *corner.shares, corner.payoff, corner.stability, payoffs.gap(corner.shares))
        for number, corners in enumerate(sets, 1)
        for corner in corners
    ]
    return pd.DataFrame(rows, columns=["set", *payoffs.names, "payoff", "stability", "gap"])


def _told(payoffs: Payoffs, corners: list[Corner]) -> str:
    if len(corners) == 1:
        (corner,) = corners
        verb = "" if corner.stability.startswith("can") else "is "
        mix = mix_in_words(payoffs, corner.shares)
        return f"A society of {mix} earns {corner.payoff:.3f}, and {verb}{corner.stability}."
    if len(corners) == 2:
        one, other = (mix_in_words(payoffs, corner.shares) for corner in corners)
        return f"Every mix on the way from {one} to {other} is an equilibrium."
    present = np.array(payoffs.names)[np.any([corner.shares > 0 for corner in corners], axis=0)]
    return f"A continuum with {len(corners)} corners mixes {first_few(present)}."


def mix_in_words(payoffs: Payoffs, shares: Numbers) -> str:
    """A mix, with its commonest strategy first."""
    names = payoffs.names
    order = [place for place in np.argsort(-shares.round(12), kind="stable") if shares[place] >= _VISIBLE]
    if np.count_nonzero(shares) == 1:
        return f"only {names[order[0]]}"
    return first_few(f"{percent(min(shares[place], 1 - 1e-9))} {names[place]}" for place in order)


def _gap_in_words(gap: float) -> str:
    return "0, but for rounding" if gap else "0"


def _some_equilibria(payoffs: Payoffs) -> Report:
    shares, pure = one_equilibrium(payoffs), _pure_table(payoffs)
    mix: dict[str, float] = {}
    outcome: dict[str, float | None] = dict.fromkeys(_OUTCOME)
    if shares is None:
        sentences = ["The mix that was found failed the check of its best-reply gap, so it is not given."]
    else:
        shares = _mostly_straight(payoffs, shares)
        order = np.argsort(-shares, kind="stable")[: np.count_nonzero(shares)]
        mix = {payoffs.names[place]: float(shares[place]) for place in order}
        measured = _outcome(payoffs, shares)
        outcome |= measured
        sentences = _mix_told(payoffs, shares, measured)
    sentences += _pure_told(pure, len(payoffs.numbers))
    sentences.append("Other equilibria may exist, in which a society earns and behaves differently.")
    tables = {
        "equilibria": pure,
        "payoffs": payoffs.square(payoffs.table),
        "mix": pd.DataFrame(mix.items(), columns=["strategy", "share"]),
        "outcome": pd.DataFrame([outcome] if mix else [], columns=_OUTCOME, dtype=float),
    }
    report = Report(
        "equilibria",
        "Some equilibria",
        f"One symmetric Nash equilibrium among these {len(payoffs.numbers)} strategies, and each that is one "
        f"by itself, in {payoffs.terms}. Others may exist. {_GAP}",
        tuple(sentences),
        tables,
        payoffs.settings | {"strategies": payoffs.names, "complete": False, "mix": mix} | outcome,
        shown=tuple(name for name in ("mix", "outcome", "equilibria") if len(tables[name])),
    )
    return payoffs.noted(report)


def _mostly_straight(payoffs: Payoffs, shares: Numbers) -> Numbers:
    """Reversing everyone's code changes no payoff, so of two mirrored equilibria give the plainer one."""
    if payoffs.game is MATRIX:
        return shares
    held = [tuple(memes) for memes in payoffs.memes.tolist()]
    twins = [(*memes, STRAIGHT if code == CROSSED else CROSSED) for *memes, code in held]
    if set(twins) != set(held) or shares @ [one[-1] == CROSSED for one in held] <= 0.5:
        return shares
    mirrored = shares[[held.index(twin) for twin in twins]]
    return mirrored if payoffs.is_equilibrium(mirrored) else shares


def _outcome(payoffs: Payoffs, shares: Numbers) -> dict[str, float]:
    """A well-mixed society's payoff and gap, and in Faspeel its measures as a run would count them."""
    found = {"payoff": float(shares @ payoffs.table @ shares), "gap": payoffs.gap(shares)}
    if payoffs.game is not MATRIX:
        means = payoffs.means()
        found["cooperation"], bumps, deceptions = (
            float(shares @ means[name] @ shares) for name in ("both_ten", "bumps", "deceptions")
        )
        if bumps:
            found["deception"] = deceptions / bumps
    return found


def _mix_told(payoffs: Payoffs, shares: Numbers, outcome: dict[str, float]) -> list[str]:
    sentences = [
        f"One equilibrium is a society of {mix_in_words(payoffs, shares)}.",
        f"It earns {outcome['payoff']:.3f}, and its best-reply gap is {_gap_in_words(outcome['gap'])}.",
    ]
    if "cooperation" in outcome:
        cooperation, deception = (round(outcome.get(name, 0), 12) for name in ("cooperation", "deception"))
        lies = f"a lie fools the bumper at {percent(deception)} of bumps"
        sentences.append(
            f"In it, both players reach {payoffs.game.house.target_in_words} in {percent(cooperation)} of "
            f"rounds, and {lies if 'deception' in outcome else 'nobody bumps'}."
        )
    return sentences


def _pure_table(payoffs: Payoffs) -> pd.DataFrame:
    rows = []
    for host, (name, alone) in enumerate(zip(payoffs.names, np.eye(len(payoffs.numbers)), strict=True)):
        if payoffs.is_equilibrium(alone):
            found, own = fates(payoffs, host), payoffs.table[host, host]
            rows.append((name, own, found.count(BY_NUMBERS), found.count(DRIFTS) - 1, payoffs.gap(alone)))
    return pd.DataFrame(rows, columns=["strategy", "payoff", "invaders_after_drift", "neutral", "gap"])


def _pure_told(pure: pd.DataFrame, strategies: int) -> list[str]:
    if pure.empty:
        return [f"Of these {strategies} strategies, none is an equilibrium by itself."]
    safe = pure.strategy[pure.invaders_after_drift == 0]
    being = "is an equilibrium by itself" if len(pure) == 1 else "are equilibria by themselves"
    return [
        f"Of these {strategies} strategies, {len(pure)} {being}, "
        f"with a largest gap of {_gap_in_words(pure.gap.max())}.",
        f"No single strategy gains on {first_few(safe)}, even after drifting in."
        if len(safe)
        else "Each can be overtaken by some strategy that first drifts in.",
    ]


def flow(
    strategies: Strategies = None,
    *,
    start: str | Sequence[float] | None = None,
    time: float | None = None,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """The replicator flow, and its path from the shares `start` (by default equal). Three make a triangle."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2, memes=memes, house=house)
    first, longest = _starting_shares(start, len(payoffs.numbers)), _LONGEST_TIME / payoffs.span
    time = _USUAL_TIME / payoffs.span if time is None else time
    if isinstance(time, bool) or not isinstance(time, int | float | np.number) or not 0 < time <= longest:
        raise InputError(
            f"time must be a number above 0 and up to {longest:,g}, not {quoted(time)}.", parameter="time"
        )
    times = np.linspace(0, float(time), _MOMENTS)
    path = replicator_path(payoffs.table, first, times)
    moving = np.ptp(path[-_MOMENTS // 10 :], axis=0).max() > _VISIBLE
    origin = "equal shares" if start is None else mix_in_words(payoffs, first)
    sentences = [
        f"From {origin}, by time {time:g} the society is {mix_in_words(payoffs, path[-1])}.",
        "It is still moving then." if moving else "It has all but stopped moving by then.",
        f"Its mean payoff goes from {first @ payoffs.table @ first:.3f} to "
        f"{path[-1] @ payoffs.table @ path[-1]:.3f}.",
    ]
    tables = {
        "path": pd.DataFrame(np.column_stack([times, path]), columns=["time", *payoffs.names]),
        "payoffs": payoffs.square(payoffs.table),
    }
    if len(first) <= MOST_STRATEGIES:
        sets = equilibrium_sets(payoffs)
        if any(len(each) > 1 for each in sets):
            sentences.append(f"These strategies have a continuum of equilibria. {_EQUILIBRIUM} {_CONTINUUM}")
        tables["equilibria"] = _corner_table(payoffs, sets)
        tables["rest_points"] = pd.DataFrame(rest_points(payoffs), columns=payoffs.names)
    report = Report(
        "flow",
        "The replicator flow",
        "How shares change in an endless, well-mixed society with no mutation, where each strategy grows "
        f"at the rate by which it earns more than the mean. The payoffs are exact, in {payoffs.terms}.",
        tuple(sentences),
        tables,
        payoffs.settings | {"strategies": payoffs.names, "start": first, "time": time, "end": path[-1]},
        shown=("equilibria",) if "equilibria" in tables else (),
    )
    return payoffs.noted(report)


def replicator_path(table: Numbers, start: Numbers, times: Numbers) -> Numbers:
    """The shares at each time. Their logarithms are integrated, so that a tiny share is never lost."""
    present = start > 0
    among = (table - table.min())[np.ix_(present, present)]

    def growth(time: float, logarithms: Numbers) -> Numbers:
        shares = softmax(logarithms)
        return among @ shares - shares @ among @ shares

    span = (times[0], times[-1])
    solved = solve_ivp(growth, span, np.log(start[present]), "DOP853", times, rtol=1e-10, atol=1e-10)
    path = np.zeros((len(times), len(start)))
    path[:, present] = softmax(solved.y.T, axis=1)
    return path


def _starting_shares(start: str | Sequence[float] | None, strategies: int) -> Numbers:
    if start is None:
        return np.full(strategies, 1 / strategies)
    try:
        shares = np.array(listed(start) if isinstance(start, str) else start, float)
    except (TypeError, ValueError):
        shares = np.zeros(0)
    if shares.shape != (strategies,) or not (shares >= 0).all() or not abs(shares.sum() - 1) <= 0.011:
        raise InputError(
            f"start must be {strategies} shares that add up to 1, one for each strategy, not {quoted(start)}."
        )
    return shares / shares.sum()
