"""Deception and recovery over rivalry and mixing."""

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, points, share, share_rows
from memetics.sweeps.results import Sweep

_CALM, _TIPPING, _MIDDLE, _FIERCE = (
    "rivalry <= 0.2",
    "rivalry == 0.3",
    "0.4 <= rivalry <= 0.6",
    "rivalry >= 0.8",
)
_APART, _MIXED = "mixing == 0", "mixing == 0.45"


def answer(lab: Lab, sweep: Sweep) -> Finding:
    runs = sweep.runs
    calm, tipping, above = (
        share(runs, "deception_peak", where) for where in (_CALM, _TIPPING, "rivalry >= 0.4")
    )
    expect(calm.ci_high < 0.05 and tipping.ci_low > 0.1 and above.ci_low > 0.2, "deception starts at 0.3")
    late = share(runs, "deception", "rivalry >= 0.3")
    expect(late.ci_high < 0.1, "deception passes")
    low, back = (share(runs, result, _MIDDLE) for result in ("cooperation_low", "cooperation"))
    expect(low.ci_high < 0.7 and back.ci_low > 0.85, "cooperation falls and comes back at middle rivalries")
    fierce_low, fierce_back = (share(runs, result, _FIERCE) for result in ("cooperation_low", "cooperation"))
    expect(
        fierce_low.ci_high < fierce_back.ci_low < fierce_back.ci_high < back.ci_low, "it partly comes back"
    )
    on_peak = change(runs, "deception_peak", _APART, _MIXED)
    expect(on_peak.ci_low < 0 < on_peak.ci_high, "mixing has no clear effect on the peak of deception")
    on_recovery = change(runs, "cooperation", f"{_FIERCE} and {_APART}", f"{_FIERCE} and {_MIXED}")
    expect(on_recovery.ci_high < 0, "mixing holds recovery back at high rivalry")
    results = ("deception_peak", "deception", "cooperation_low", "cooperation", "truthfulness")
    bands = {"up to 0.2": _CALM, "0.3": _TIPPING, "0.4 to 0.6": _MIDDLE, "0.8 and more": _FIERCE}
    return Finding(
        "Where does deception take hold, and where does cooperation come back?",
        """A wave of deception comes once rivalry is 0.3 or more, and then passes. Cooperation comes nearly
        all the way back at middle rivalries, and only part of the way at high ones.""",
        sweep.plot(["deception_peak", "cooperation_low", "cooperation"], "phases"),
        "Peak deception, lowest cooperation and final cooperation over rivalry and mixing",
        [
            (
                "Rivalry",
                "Peak deception",
                "At the end",
                "Lowest cooperation",
                "At the end",
                "Truthful Covers",
            ),
            *share_rows(runs, results, bands),
        ],
        f"""Truthful Covers are counted at the end, and a fair toss would give half. Mixing has no clear
        effect on the wave: raising it from 0 to 0.45 changes the peak by {points(on_peak)}. Where rivalry is
        0.8 or more, it changes the final cooperation by {points(on_recovery)}.""",
        {
            "Deception peaks higher at rivalry 0.8 than at 0.2": lab.robust(
                run_token(rivalry=0.2), "deception@peak", run_token(rivalry=0.8)
            )
        },
    )
