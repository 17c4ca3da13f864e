"""The equilibria of a set of strategies, and the replicator flow among them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.integrate import solve_ivp
from scipy.special import softmax

from memetics.analysis.exact.nash import MOST_STRATEGIES, Corner, equilibrium_sets, rest_points
from memetics.analysis.exact.payoffs import Matrix, Numbers, Payoffs, Strategies, payoffs_among
from memetics.analysis.exact.strategies import BY_NUMBERS, DRIFTS, INVADES, fates
from memetics.analysis.report import Report, percent
from memetics.core.errors import InputError, quoted
from memetics.core.phrases import first_few
from memetics.parameters.values import listed

_MOST_TOLD = 6  # sets of equilibria that get a sentence
_USUAL_TIME = 200  # divided by the range of the payoffs
_LONGEST_TIME = 10_000  # likewise
_MOMENTS = 401
_VISIBLE = 0.0005  # the smallest share that a sentence names


def equilibria(
    strategies: Strategies = None, *, rivalry: float | None = None, slip: float = 0.0, matrix: Matrix = None
) -> Report:
    """Every symmetric Nash equilibrium among up to ten strategies. Among more, the pure ones."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2)
    if len(payoffs.numbers) > MOST_STRATEGIES:
        return _pure_equilibria(payoffs)
    sets = equilibrium_sets(payoffs)
    sentences = [f"These {len(payoffs.numbers)} strategies have {_sets_in_words(sets)}."]
    sentences += [_told(payoffs, corners) for corners in sets[:_MOST_TOLD]]
    sentences += ["The table has the rest."] * (len(sets) > _MOST_TOLD)
    return Report(
        "equilibria",
        "Equilibria",
        f"Every symmetric Nash equilibrium among these strategies, in {payoffs.terms}. Rows with the same "
        "set are the corners of a continuum: every mixture of them is an equilibrium too. Stability is "
        "against any mix of these strategies, and is that of the corner itself.",
        tuple(sentences),
        {"equilibria": _corner_table(payoffs, sets), "payoffs": payoffs.square(payoffs.table)},
        payoffs.settings | {"strategies": payoffs.names, "complete": True, "sets": len(sets)},
        shown=("equilibria",),
    )


def _sets_in_words(sets: list[list[Corner]]) -> str:
    isolated = sum(len(corners) == 1 for corners in sets)
    kinds = (
        (isolated, "isolated equilibrium", "isolated equilibria"),
        (len(sets) - isolated, "continuum of equilibria", "continua of equilibria"),
    )
    return first_few(f"{count} {one if count == 1 else many}" for count, one, many in kinds if count)


def _corner_table(payoffs: Payoffs, sets: list[list[Corner]]) -> pd.DataFrame:
    rows = [
        (number, *corner.shares, corner.payoff, corner.stability)
        for number, corners in enumerate(sets, 1)
        for corner in corners
    ]
    return pd.DataFrame(rows, columns=["set", *payoffs.names, "payoff", "stability"])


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


def _pure_equilibria(payoffs: Payoffs) -> Report:
    rows = []
    for host, name in enumerate(payoffs.names):
        found = fates(payoffs, host)
        if INVADES not in found:
            rows.append((name, payoffs.table[host, host], found.count(BY_NUMBERS), found.count(DRIFTS) - 1))
    pure = pd.DataFrame(rows, columns=["strategy", "payoff", "invaders_after_drift", "neutral"])
    safe = pure.strategy[pure.invaders_after_drift == 0]
    sentences = [f"Of these {len(payoffs.numbers)} strategies, {len(pure)} are equilibria by themselves."]
    if len(pure):
        sentences.append(
            f"No single strategy gains on {first_few(safe)}, even after drifting in."
            if len(safe)
            else "Each can be overtaken by some strategy that first drifts in."
        )
    sentences.append(
        f"Mixed equilibria were not looked for. For those, give {MOST_STRATEGIES} strategies or fewer."
    )
    return Report(
        "equilibria",
        "Pure equilibria",
        f"The strategies against which none of the {len(payoffs.numbers)} earns more than they do "
        f"themselves, in {payoffs.terms}.",
        tuple(sentences),
        {"equilibria": pure, "payoffs": payoffs.square(payoffs.table)},
        payoffs.settings | {"strategies": payoffs.names, "complete": False},
        shown=("equilibria",) if len(pure) else (),
    )


def flow(
    strategies: Strategies = None,
    *,
    start: str | Sequence[float] | None = None,
    time: float | None = None,
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
) -> Report:
    """The replicator flow, and its path from the shares `start` (by default equal). Three make a triangle."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2)
    first, longest = _starting_shares(start, len(payoffs.numbers)), _LONGEST_TIME / payoffs.span
    time = _USUAL_TIME / payoffs.span if time is None else time
    if isinstance(time, bool) or not isinstance(time, int | float | np.number) or not 0 < time <= longest:
        raise InputError(f"time must be a number above 0 and up to {longest:,g}, not {quoted(time)}.")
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
        tables["equilibria"] = _corner_table(payoffs, equilibrium_sets(payoffs))
        tables["rest_points"] = pd.DataFrame(rest_points(payoffs), columns=payoffs.names)
    return Report(
        "flow",
        "The replicator flow",
        "How shares change in an endless, well-mixed society with no mutation, where each strategy grows "
        f"at the rate by which it earns more than the mean. The payoffs are exact, in {payoffs.terms}.",
        tuple(sentences),
        tables,
        payoffs.settings | {"strategies": payoffs.names, "start": first, "time": time, "end": path[-1]},
        shown=("equilibria",) if "equilibria" in tables else (),
    )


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
