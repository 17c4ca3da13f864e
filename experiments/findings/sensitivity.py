"""Which parameters explain the most."""

from typing import Any

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, expect
from memetics.sweeps.results import Sweep

_RESULTS = {
    "cooperation_low": "the lowest cooperation",
    "cooperation": "the final cooperation",
    "truthfulness": "the final truthfulness",
    "deception_peak": "the peak of deception",
}


def answer(lab: Lab, sweep: Sweep) -> Finding:
    indices = sweep.indices(list(_RESULTS)).set_index("measure")
    rivalry, others = indices.query("parameter == 'rivalry'"), indices.query("parameter != 'rivalry'")
    strongest = others.groupby("measure")["first"].max()
    expect(
        all(rivalry.at[name, "first_ci_low"] > strongest[name] for name in _RESULTS), "rivalry matters most"
    )
    chance = rivalry["chance"]
    expect(chance.idxmax() == "deception_peak", "chance counts most for the peak of deception")
    unclear = int((others["total_ci_low"] <= others["chance"]).sum())
    expect(unclear > 0.75 * len(others), "the other parameters can hardly be told from chance")
    next_most = others.sort_values("first").groupby("measure").tail(1)
    small = {"agents": 200, "steps": 300}
    return Finding(
        "Which parameters matter most?",
        "Rivalry does, by far. Chance matters too, and this sweep cannot rank the other parameters.",
        sweep.plot(list(_RESULTS), "sensitivity"),
        "Sobol indices of six parameters for four results",
        [
            ("Share of the variance in", "Rivalry alone", "The largest other", "The seed"),
            *(
                (
                    words,
                    _first(rivalry.loc[name]),
                    f"{next_most.at[name, 'parameter']}, {_first(next_most.loc[name])}",
                    f"{chance[name]:.2f}",
                )
                for name, words in _RESULTS.items()
            ),
        ],
        f"""A Sobol design varied rivalry (0 to 1), mutation (0.005 to 0.1), selection (1 to 30), mixing (0 to
        0.5), slip (0 to 0.1) and degree (4 to 10), among 200 agents for 300 steps. Each point is a mean of
        two runs. Of the other parameters' {len(others)} total indices, {unclear} cannot be told from chance.
        The intervals come from resampling the design's points, and an estimate can stray past 1. Other ranges
        would give other shares, and the shares themselves were not worked out under other choices.""",
        {
            "Cooperation falls lower at rivalry 0.8 than at 0.2": lab.robust(
                run_token(rivalry=0.2, **small), "cooperation@low", run_token(rivalry=0.8, **small)
            )
        },
    )


def _first(row: Any) -> str:
    return f"{row['first']:.2f} ({row['first_ci_low']:.2f} to {row['first_ci_high']:.2f})".replace("-", "−")
