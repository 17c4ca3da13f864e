"""A finite, well-mixed society under the Fermi rule: fixation chances, and shares under rare mutation.

Everything is done with logarithms, because under strong selection a chance can be far below 10⁻³⁰⁸.
"""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy.special import logsumexp

from memetics.analysis.exact.payoffs import (
    USUAL,
    Matrix,
    Memes,
    Numbers,
    Payoffs,
    Strategies,
    payoffs_among,
)
from memetics.analysis.report import MOST_COLUMNS, Report, chance, percent
from memetics.core.errors import InputError, option, unknown
from memetics.core.phrases import first_few
from memetics.parameters.catalogue import checked

MUTANTS = {"any": "any other strategy of the set", "meme": "one meme away, as in a run"}
_MOST_TERMS = 300_000_000  # pairs of strategies times agents
_NEUTRAL = 1e-9  # a logarithm of a ratio that counts as 0


def log_fixation(payoffs: Payoffs, agents: int, selection: float) -> Numbers:
    """By (mutant, resident): the logarithm of the chance that one mutant takes over.

    An agent's payoff is its mean against all the others. The chance is 1 / Σ exp(−selection · lead(k)) over k
    from 0 to agents − 1, where lead(k) adds up the mutants' advantage when they number 1, 2, … k.
    """
    k, table, gains = np.arange(agents, dtype=float), payoffs.table, payoffs.gains()
    harm = payoffs.without_rounding(np.diag(table) - table.T)  # to a resident, from meeting the mutant
    found = np.empty_like(table)
    for mutant in range(len(table)):
        alone = gains[mutant] * (agents - 1) + harm[mutant]
        for_each_more = -gains[:, mutant] - gains[mutant]
        lead = (np.outer(alone, k) + np.outer(for_each_more, k * (k - 1) / 2)) / (agents - 1)
        found[mutant] = -logsumexp(-selection * lead, axis=1)
    return found


def log_stationary(log_rates: Numbers) -> Numbers:
    """The logarithm of an irreducible chain's stationary law, from those of its rates by (from, to).

    This is the elimination of Grassmann, Taksar and Heyman, which never subtracts.
    """
    rates = log_rates.copy()
    for last in range(len(rates) - 1, 0, -1):
        rates[:last, last] -= logsumexp(rates[last, :last])
        rates[:last, :last] = np.logaddexp(rates[:last, :last], rates[:last, last, None] + rates[last, :last])
    weights = np.zeros(len(rates))
    for state in range(1, len(rates)):
        weights[state] = logsumexp(weights[:state] + rates[:state, state])
    return weights - logsumexp(weights)


def fixation(
    strategies: Strategies = None,
    *,
    agents: int = USUAL["agents"],
    selection: float = USUAL["selection"],
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """The chance that one mutant takes over a well-mixed society, for each pair of strategies."""
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2, memes=memes, house=house)
    logarithms, settings, terms = _solved(payoffs, agents, selection)
    names, neutral = payoffs.names, 1 / settings["agents"]
    rivals = np.where(np.eye(len(names), dtype=bool), -np.inf, logarithms)
    mutant, resident = np.unravel_index(rivals.argmax(), rivals.shape)
    robust = [
        name
        for name, worst in zip(names, rivals.max(axis=0), strict=True)
        if worst <= np.log(neutral) + _NEUTRAL
    ]
    residents = pd.DataFrame(
        {
            "resident": names,
            "likeliest_mutant": [names[place] for place in rivals.argmax(axis=0)],
            "chance": np.exp(rivals.max(axis=0)),
        }
    )
    sentences = (
        f"A mutant that is no better and no worse takes over with chance 1 in {settings['agents']:,}"
        + f", or {chance(neutral)}" * (neutral >= 0.001)
        + ".",
        f"The likeliest takeover is of {names[resident]} by {names[mutant]}, with chance "
        f"{chance(np.exp(rivals.max()))}.",
        f"No mutant does better than a neutral one against {first_few(robust)}."
        if robust
        else "Against every strategy, some mutant does better than a neutral one.",
    )
    report = Report(
        "fixation",
        "Fixation chances",
        f"The exact chance that one mutant (row) takes over from the residents (column), {terms}."
        + " A chance too small to hold counts as 0, and the table of powers of ten has it."
        * bool((np.exp(logarithms) == 0).any()),
        sentences,
        {
            "chances": payoffs.square(np.exp(logarithms), "mutant"),
            "log10_chances": payoffs.square(logarithms / np.log(10), "mutant"),
            "residents": residents.sort_values("chance", kind="stable", ignore_index=True),
        },
        settings | {"neutral": neutral, "robust": robust},
        shown=("chances",) if len(names) <= MOST_COLUMNS else ("residents",),
    )
    return payoffs.noted(report)


def shares(
    strategies: Strategies = None,
    *,
    agents: int = USUAL["agents"],
    selection: float = USUAL["selection"],
    mutants: str = "any",
    rivalry: float | None = None,
    slip: float = 0.0,
    matrix: Matrix = None,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """The share of time that a well-mixed society spends with each strategy, when mutation is rare.

    `mutants` is "any" (all the other strategies are as likely) or "meme" (one meme changes, as in a run).
    """
    payoffs = payoffs_among(strategies, rivalry, slip, matrix, fewest=2, memes=memes, house=house)
    log_mutation = _log_mutation(payoffs, mutants)
    logarithms, settings, terms = _solved(payoffs, agents, selection)
    log_shares = log_stationary(logarithms.T + log_mutation)
    found = np.exp(log_shares)
    by_strategy = pd.DataFrame(
        {
            "strategy": payoffs.names,
            "share": found,
            "log10_share": log_shares / np.log(10),
            "payoff": np.diag(payoffs.table),
        }
    ).sort_values("log10_share", ascending=False, kind="stable", key=lambda v: v.round(9), ignore_index=True)
    game, held = payoffs.game, payoffs.memes
    by_meme = pd.DataFrame(
        [
            (game.loci[locus].name, name, found[held[:, locus] == meme].sum())
            for name, (locus, meme) in game.places.items()
        ],
        columns=["locus", "meme", "share"],
    )
    leaders = first_few(
        f"{row.strategy} ({percent(min(row.share, 1 - 1e-9))})"
        for row in by_strategy[by_strategy.share > 0].head(3).itertuples()
    )
    payoff = float(found @ np.diag(payoffs.table))
    report = Report(
        "shares",
        "Long-run shares under rare mutation",
        f"The exact share of time spent with each strategy, {terms}. Each mutant is {MUTANTS[mutants]}, and "
        "takes over or dies out before the next appears.",
        (
            f"The society spends the most time with {leaders}.",
            f"Its mean payoff in the long run is {payoff:.3f}.",
        ),
        {"shares": by_strategy, "memes": by_meme},
        settings | {"mutants": mutants, "shares": found, "payoff": payoff},
        shown=("shares",),
    )
    return payoffs.noted(report)


def _solved(payoffs: Payoffs, agents: int, selection: float) -> tuple[Numbers, dict, str]:
    """The logarithms of the fixation chances, the settings, and those in words."""
    given = checked(agents=agents, selection=selection)
    if given.agents > (most := _MOST_TERMS // payoffs.table.size):
        raise InputError(
            f"With {len(payoffs.table)} strategies there can be at most {most:,} agents, not "
            f"{given.agents:,}. Give fewer of either."
        )
    settings = {"strategies": payoffs.names, "agents": given.agents, "selection": given.selection}
    terms = (
        f"among {given.agents:,} well-mixed agents who imitate one at a time by the Fermi rule with "
        f"selection {given.selection:g}, in {payoffs.terms}"
    )
    return log_fixation(payoffs, given.agents, given.selection), payoffs.settings | settings, terms


def _log_mutation(payoffs: Payoffs, mutants: str) -> Numbers:
    """By (resident, mutant), and up to a factor: the logarithm of how often that mutant appears."""
    if mutants not in MUTANTS:
        raise unknown("kind of mutants", mutants, MUTANTS)
    if mutants == "any":
        return np.zeros_like(payoffs.table)
    held = payoffs.memes
    differs = held[:, None] != held[None]
    pool_sizes = np.array([len(set(memes)) for memes in held.T])
    one_away = differs.sum(axis=2) == 1
    reached = nx.node_connected_component(nx.from_numpy_array(one_away), 0)
    if unreached := [name for place, name in enumerate(payoffs.names) if place not in reached]:
        any_mutant = option("mutants", "any")._replace(page="“any other strategy” under “Mutants”")
        raise InputError(
            f"No chain of single memes leads from {payoffs.names[0]} to {unreached[0]} within this set. "
            f"Add the strategies in between, or choose {any_mutant}."
        )
    return np.where(one_away, -(differs @ np.log(pool_sizes)), -np.inf)
