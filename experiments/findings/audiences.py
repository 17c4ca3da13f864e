"""Whether what is learnt against strangers is turned on kin, when one strategy must serve for both."""

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, points, share, share_rows
from memetics.sweeps.results import Sweep

_RESULTS = ("deception_within_peak", "deception_within", "cooperation_within_low", "cooperation_across")
_TWO, _ONE, _SLOWER, _FRIENDS = (
    f"case == '{case}'"
    for case in ("two audiences", "one audience", "one, half the mutation", "one, friends abroad too")
)
_THIN, _USUAL, _THICK = "mixing == 0.05", "mixing == 0.15", "mixing >= 0.3"
_ROWS = {
    "two, mixing 0.05 to 0.45": _TWO,
    "one, mixing 0.05": f"{_ONE} and {_THIN}",
    "one, mixing 0.15": f"{_ONE} and {_USUAL}",
    "one, mixing 0.3 and 0.45": f"{_ONE} and {_THICK}",
    "one, mixing 0.3 and 0.45, half the mutation": f"{_SLOWER} and {_THICK}",
    "one, mixing 0.3 and 0.45, friends abroad too": f"{_FRIENDS} and {_THICK}",
}


def answer(lab: Lab, sweep: Sweep) -> Finding:
    runs = sweep.runs
    thin, thick, slower, friends = (
        change(runs, "deception_within_peak", f"{_TWO} and {mixing}", f"{case} and {mixing}")
        for case, mixing in ((_ONE, _THIN), (_ONE, _THICK), (_SLOWER, _THICK), (_FRIENDS, _THICK))
    )
    expect(thick.ci_low > 0.2 and thin.ci_high < 0.05, "deception comes home if strangers are met often")
    expect(slower.ci_low > 0.2 and friends.ci_high < 0.05, "rivalry abroad brings it, and not more mutation")
    expect(share(runs, "deception_within", f"{_ONE} and {_THICK}").ci_high < 0.05, "the wave passes")
    sooner = change(runs, "deception_within_peak", f"{_ONE} and {_USUAL}", f"{_SLOWER} and {_USUAL}")
    expect(sooner.ci_low > 0, "with half the mutation, the wave needs less mixing")
    abroad = change(runs, "cooperation_across", _TWO, _ONE)
    expect(abroad.ci_low > 0.3, "with one audience, strangers end by cooperating far more")
    two, one = run_token("one-audience", audiences="two"), run_token("one-audience")
    return Finding(
        "Does cheating strangers come home when there is one audience?",
        """Yes, if strangers are met often, but as a wave that passes. What lasts goes the other way: the
        manners of home go abroad, and strangers end by cooperating far more than with two audiences.""",
        sweep.plot(["deception_within_peak", "cooperation_within_low", "cooperation_across"], "curves"),
        "Peak deception and lowest cooperation among kin, and final cooperation among strangers, by mixing",
        [
            (
                "Audiences",
                "Peak deception of kin",
                "At the end",
                "Lowest cooperation with kin",
                "Cooperation with strangers at the end",
            ),
            *share_rows(runs, _RESULTS, _ROWS),
        ],
        f"""Rivalry is 0.2 with kin and 1 with strangers. Having one audience changes the peak of deception
        among kin by {points(thick)} where mixing is 0.3 or more, and by {points(thin)} where it is 0.05. Over
        all four mixings it changes the final cooperation with strangers by {points(abroad)}.

        One strategy mutates twice as often as each of two, but the wave also comes with half the mutation,
        and then at a lower mixing. It does not come
        when rivalry with strangers is 0.2 as well. The claims below were tested on the scenario
        `one-audience`, which has 200 agents, 300 steps and a mixing of 0.3.""",
        {
            "Deception of kin peaks higher than with two audiences": lab.robust(
                two, "deception_within@peak", one
            ),
            "Cooperation with strangers ends higher than with two": lab.robust(
                two, "cooperation_across@late", one
            ),
        },
    )
