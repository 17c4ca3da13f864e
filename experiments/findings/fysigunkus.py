"""Whether the card game behaves as the coin game does."""

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, expect, percent, share
from memetics.sweeps.results import Sweep

_CARDS, _COINS = "game == 'fysigunkus'", "game == 'faspeel'"
_CALM, _EDGE, _RIVALS = "rivalry <= 0.3", "rivalry == 0.4", "rivalry >= 0.5"


def answer(lab: Lab, sweep: Sweep, causes: Sweep) -> Finding:
    cards, coins = (sweep.runs.query(game) for game in (_CARDS, _COINS))
    calm, edge, end = (share(cards, "cooperation", where) for where in (_CALM, _EDGE, _RIVALS))
    expect(
        calm.ci_low > 0.85 and edge.ci_low > 0.6 and end.ci_high < 0.15, "it collapses between 0.4 and 0.5"
    )
    low = share(cards, "cooperation_low", _RIVALS)
    expect(end.mean - low.mean < 0.05, "cooperation at cards does not come back")
    coin_low, coin_end = (share(coins, result, _RIVALS) for result in ("cooperation_low", "cooperation"))
    expect(coin_end.ci_low > coin_low.ci_high + 0.2, "cooperation at coins comes back")
    (fall,) = lab.why(run_token("fysigunkus")).values["turns"]
    expect(
        not fall["needs"] and fall["added_to_by"] == ["cash", "curious"], "cash and curious each add to it"
    )
    expect("conceal" in fall["not_needed"], "the fall comes without conceal")
    ends = {
        case: share(causes.runs, "cooperation", f"case == '{case}'") for case in causes.runs["case"].unique()
    }
    expect(ends["without cash and curious"].ci_low > 0.7, "with neither habit, most of the fall is gone")
    return Finding(
        "Does Fysigunkus tell the same story?",
        """It has the fall, and no recovery. The fall needs no lie: it comes from two open habits, `cash` and
        `curious`, and either of them alone brings most of it.""",
        sweep.plot(["deception_peak", "cooperation_low", "cooperation"], "curves"),
        "Peak deception, lowest cooperation and final cooperation by rivalry, in both games",
        [
            ("Fysigunkus at the default rivalries", "Cooperation at the end"),
            *((case, percent(found)) for case, found in ends.items()),
        ],
        """Fysigunkus is played in its banked variant, where a lie is a concealed pair, and cooperation is how
        near the lower of two players comes to the target. So compare the shapes of the curves, and not their
        heights. `cash` hurries to close a round while it leads, and `curious` passes on every card that is of
        no use to it.""",
        {"At cards, cooperation ends below 30%": lab.robust(run_token("fysigunkus"), "cooperation@late<0.3")},
    )
