"""Whether memory and hearsay keep signals honest."""

import pandas as pd

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, percent, points, share, share_rows
from memetics.sweeps.results import Sweep

_RESULTS = ("truthfulness_low", "truthfulness", "deception_peak", "cooperation")
_GRUDGES, _GOSSIP, _BOTH, _FREE, _BELIEVE, _WALK, _DEFAULTS = (
    f"case == '{case}'"
    for case in (
        "grudges, imposed",
        "gossip, imposed",
        "both, imposed",
        "both, free to drop",
        "believe, imposed",
        "walk, imposed",
        "the defaults",
    )
)
_SHORT, _LONG = "memory == 1", "memory >= 3"
_ROWS = {
    "`believe`, imposed": _BELIEVE,
    "grudges, imposed, memory 1": f"{_GRUDGES} and {_SHORT}",
    "grudges, imposed, memory 3 to 30": f"{_GRUDGES} and {_LONG}",
    "gossip, imposed, memory 1 to 30": _GOSSIP,
    "both, imposed, memory 1": f"{_BOTH} and {_SHORT}",
    "both, imposed, memory 3 to 30": f"{_BOTH} and {_LONG}",
    "`walk`, imposed": _WALK,
    "both, free to drop, memory 1 to 30": _FREE,
    "`believe`, free to drop: the defaults": _DEFAULTS,
}


def answer(lab: Lab, sweep: Sweep, forgetful: Sweep) -> Finding:
    runs = pd.concat([sweep.runs, forgetful.runs])
    short, long, gossip, walk = (
        share(runs, "truthfulness_low", where)
        for where in (f"{_GRUDGES} and {_SHORT}", f"{_GRUDGES} and {_LONG}", _GOSSIP, _WALK)
    )
    expect(long.ci_low > 0.9 and short.ci_high < 0.5, "imposed grudges keep Covers true, if they last")
    expect(gossip.ci_high < 0.5, "gossip alone does not keep Covers true")
    expect(walk.ci_low > long.ci_high, "walk does at least as well with no memory")
    price = change(runs, "cooperation", _BELIEVE, f"{_GRUDGES} and {_LONG}")
    expect(price.ci_high < -0.1, "imposed grudges cost cooperation")
    expect(share(runs, "meme_edge_kin", f"{_GRUDGES} and {_LONG}").ci_low > 0.9, "edge stays among grudges")
    mended = change(runs, "truthfulness", _BELIEVE, f"{_GRUDGES} and {_SHORT}")
    expect(mended.ci_low > 0, "a short grudge helps truthfulness to come back")
    added = change(runs, "truthfulness_low", f"{_GRUDGES} and {_SHORT}", f"{_BOTH} and {_SHORT}")
    expect(added.ci_low > 0, "gossip helps a short grudge")
    runs["kept"] = runs[[f"meme_{meme}_kin" for meme in ("grudge", "gossip", "wary")]].sum(axis=1)
    kept, freed = share(runs, "kept", _FREE), change(runs, "truthfulness", _DEFAULTS, _FREE)
    expect(kept.ci_high < 0.05, "memes that remember die out")
    expect(freed.ci_low < 0 < freed.ci_high, "they then leave no clear trace")
    imposed = {"events": (), "steps": 200}
    return Finding(
        "Do grudges or gossip keep signals honest?",
        """Not where agents are free to drop them, for under the default rules both then die out. Grudges
        that are imposed on all, and last three steps or more, do keep signals honest, at a high cost in
        cooperation. Gossip alone does not.""",
        sweep.plot(["truthfulness_low", "deception_peak", "cooperation"], "curves"),
        "Lowest truthfulness, peak deception and final cooperation, by the length of memory",
        [
            (
                "All start with",
                "Lowest truthfulness",
                "At the end",
                "Peak deception",
                "Cooperation at the end",
            ),
            *share_rows(runs, _RESULTS, _ROWS),
        ],
        f"""A grudge is `walk when wronged, otherwise believe`, and gossip is the same with `warned`. A meme
        is imposed when it is the only one of its locus in the pool. Where agents are free, {percent(kept)}
        end with a meme that remembers, and the final truthfulness differs from the default's
        by {points(freed)}. Other answers to a wrong than walking away were not swept.

        Lasting grudges change the final cooperation by {points(price)} against imposed belief: rounds stall,
        and nearly everyone ends with `edge`. A grudge of one step lets the wave of lies come, but changes the
        final truthfulness by {points(mended)}. Adding gossip to it changes its low point by {points(added)}.

        Honesty needs no memory, though. The built-in `walk`, which forgets after each round, keeps signals at
        least as honest when it is imposed. The claims below were tested on
        the scenario `grudges`, which has 200 agents and a memory of 10.""",
        {
            "In 200 steps of imposed grudges, truthfulness stays higher than with memory 0": lab.robust(
                run_token("grudges", **imposed, memory=0), "truthfulness@low", run_token("grudges", **imposed)
            ),
            "After 200 free steps, under 10% bear grudges": lab.robust(
                run_token("grudges"), "grudge/kin@late<0.1"
            ),
        },
    )
