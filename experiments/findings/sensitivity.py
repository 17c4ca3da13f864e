"""Which parameters explain the most."""

from typing import Any

from memetics.core.phrases import joined
from memetics.experiments.findings.stating import Finding, expect
from memetics.sweeps.results import Sweep

_RESULTS = {
    "cooperation_low": "the lowest cooperation",
    "cooperation": "the final cooperation",
    "truthfulness": "the final truthfulness",
    "deception_peak": "the peak of deception",
}


def answer(sweep: Sweep) -> Finding:
    indices = sweep.indices(list(_RESULTS)).set_index("measure")
    rivalry, others = indices.query("parameter == 'rivalry'"), indices.query("parameter != 'rivalry'")
    strongest = others.groupby("measure")["first"].max()
    expect(
        all(rivalry.at[name, "first_ci_low"] > strongest[name] for name in _RESULTS), "rivalry matters most"
    )
    runner_up = others.iloc[others["first"].argmax()]
    chance = rivalry["chance"]
    expect(chance.idxmax() == "deception_peak", "chance counts most for the peak of deception")
    unclear = int((others["total_ci_low"] <= others["chance"]).sum())
    expect(unclear > 0.75 * len(others), "the other parameters can hardly be told from chance")
    shares = joined([f"{_first(rivalry.loc[name])} for {words}" for name, words in _RESULTS.items()])
    return Finding(
        "Which parameters matter most?",
        f"""
        Rivalry does, by far. A Sobol design varied it from 0 to 1, together with mutation (0.005 to 0.1),
        selection (1 to 30), mixing (0 to 0.5), slip (0 to 0.1) and degree (4 to 10), among 200 agents for 300
        steps. The share of the variance that rivalry explains by itself is {shares}. The largest such share
        of any other parameter is {_first(runner_up)}, that of {runner_up["parameter"]} in
        {_RESULTS[str(runner_up.name)]}. Chance is large too: even in a mean of two runs, the seed accounts
        for {chance["deception_peak"]:.2f} of the variance in the peak of deception, and
        {chance["cooperation"]:.2f} in the final cooperation. Of the other parameters' {len(others)} total
        indices, {unclear} cannot be told from chance, so this sweep does not rank those parameters. The
        intervals here come from resampling the design's points, and an estimate can stray past 1. Other
        ranges would give other shares.
        """,
        sweep.plot(list(_RESULTS), "sensitivity"),
        "Sobol indices of six parameters for four results",
    )


def _first(row: Any) -> str:
    return f"{row['first']:.2f} ({row['first_ci_low']:.2f} to {row['first_ci_high']:.2f})".replace("-", "−")
