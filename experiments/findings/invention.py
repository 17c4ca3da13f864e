"""Whether the story survives when agents invent their memes, which rules recur, and who can exploit them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scipy.stats import binomtest

from memetics.analysis.exact.strategies import exploit
from memetics.experiments.findings.endings import Ending
from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, percent, points, share, table
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.results import Sweep

_CASES = _OURS, _SLOW, _HALF, _ALL, _OTHER, _DRIFT = (
    "our memes",
    "ours, slowly",
    "invention 0.5",
    "invention 1",
    "other conditions",
    "no selection",
)
_RESULTS = ("cooperation_low", "cooperation", "deception_peak", "trust")
_FALLEN, _WAVE, _MOST = 0.7, 0.2, 0.5  # of cooperation, of deception, and of an audience
_RULES_SHOWN = 6
_ROUNDING = 1e-9


def answer(lab: Lab, sweep: Sweep) -> Finding:
    runs = sweep.runs.assign(
        fall=lambda runs: runs.cooperation_low < _FALLEN,
        recovery=lambda runs: runs.fall & (runs.cooperation > _FALLEN),
        wave=lambda runs: runs.deception_peak > _WAVE,
    )
    fall, recovery, wave = (
        {case: _proportion(runs.query(_only(case))[name]) for case in _CASES}
        for name in ("fall", "recovery", "wave")
    )
    expect(min(recovery[_HALF].ci_low, recovery[_OTHER].ci_low) > 0.5, "most runs still fall and recover")
    expect(0.4 < fall[_ALL].mean < 0.6 and wave[_ALL].ci_high < 0.5, "half fall, and most have no wave")
    expect(fall[_ALL] == recovery[_ALL], "with invention 1, every fall is followed by a recovery")
    expect(
        all(each[case].ci_low > each[_ALL].ci_high for each in (fall, wave) for case in (_SLOW, _OTHER)),
        "the fall and the wave are commoner with slow mutation, and with other conditions",
    )
    expect(recovery[_SLOW].ci_high < recovery[_OURS].ci_low, "slow mutation makes recoveries rarer")
    expect(recovery[_DRIFT].mean == 0, "nothing recovers without selection")
    trust = {case: change(runs, "trust", _only(_OURS), _only(case)) for case in (_HALF, _ALL, _OTHER)}
    expect(all(each.ci_high < 0 for each in trust.values()), "trust ends lower with invention")
    ignoring = share(runs, "meme_ignore_kin", _only(_ALL))
    lasting = share(runs, "deception", _only(_OTHER))
    endings = {case: lab.endings(sweep, case) for case in (_OURS, _ALL, _OTHER, _DRIFT)}
    return Finding(
        "Does the story survive when agents invent their own memes?",
        """In part, and it depends on what their rules may ask. With our usual conditions and no draws from
        our pool, only half of the runs have a fall, and most have no wave of deception. With another list of
        conditions, most runs have the fall, the wave and the recovery. Either way, trust ends lower.""",
        sweep.plot(list(_RESULTS)),
        "Lowest and final cooperation, peak deception and final trust, with and without invention",
        [
            (
                "Case",
                "Runs with a fall",
                "And a recovery",
                "With a wave",
                "Lowest cooperation",
                "At the end",
                "Peak deception",
                "Trust at the end",
            ),
            *(
                (
                    case,
                    *(percent(each[case]) for each in (fall, recovery, wave)),
                    *(percent(share(runs, name, _only(case))) for name in _RESULTS),
                )
                for case in _CASES
            ),
        ],
        f"""Each case has {sweep.plan.replicates} runs of 1,500 steps. A run has a fall if cooperation is ever
        below {_FALLEN:.0%}, a recovery if it then ends above that, and a wave if deception ever passes
        {_WAVE:.0%}. The cases and these bounds were fixed before the sweep was run. Intervals for shares of
        runs are Wilson's. With [`invention`](invention.md) 1, every mutation of a rule is an edit, which can
        still arrive at one of our memes. The last two cases have `invention` 1 as well.

        An edit reaches a given meme far more rarely than a draw from the pool does, so "ours, slowly" has our
        memes at a twentieth of the mutation. It keeps the fall and the wave, and fewer of its runs recover in
        time. So a slow supply of all our memes does not remove the fall. "Other conditions" are `not ahead`,
        `not behind`, `not level`, `not misled`, `ahead by 3`, `behind by 3`, and a score of 5 or of 9 for
        either player. They put `edge` one edit from `share`, where the usual ones need two, but which
        difference between the lists matters was not tested. Under them, deception is still
        {percent(lasting)} at the end. Both lists are ours, and so is the grammar.

        Against our memes, `invention` 1 changes the final trust by {points(trust[_ALL])}, and
        {percent(ignoring)} of agents end with `ignore` towards kin. With the other conditions the change is
        {points(trust[_OTHER])}.

        {_recurring(endings[_ALL], endings[_DRIFT])}

        {_exploitation({case: endings[case] for case in (_OURS, _ALL, _OTHER)})}

        The claim below was tested on the scenario `invention`, which has 500 steps. The loss of trust was
        not put to `robust`.""",
        {"Cooperation ends above 50%": lab.robust(run_token("invention"), "cooperation@late>0.5")},
    )


def _only(case: str) -> str:
    return f"case == '{case}'"


def _proportion(happened: Iterable[bool]) -> Estimate:
    """A share of runs. Wilson's interval has a width even if all of them agree."""
    runs = list(happened)
    low, high = binomtest(sum(runs), len(runs)).proportion_ci(method="wilson")
    return Estimate(sum(runs) / len(runs), low, high, len(runs))


def _reached(endings: Sequence[Ending], rule: str, peak: float) -> Estimate:
    return _proportion(
        any(each.rule == rule and each.peak >= peak for each in run.invented) for run in endings
    )


def _recurring(selected: Sequence[Ending], drifting: Sequence[Ending]) -> str:
    inventions = [each for run in selected for each in run.invented]
    held = Counter(each.rule for each in inventions)
    swept = Counter(each.rule for each in inventions if each.peak >= _MOST)
    rules = sorted(swept, key=lambda rule: (-swept[rule], rule))[:_RULES_SHOWN]
    found = {
        rule: [_reached(runs, rule, peak) for peak in (0, _MOST) for runs in (selected, drifting)]
        for rule in rules
    }
    once = sum(count == 1 for count in held.values())
    expect(once > len(held) / 2, "most rules take hold in only one run")
    favoured = [rule for rule, (*_, most, by_chance) in found.items() if most.ci_low > by_chance.ci_high]
    expect(rules[0] == "lie" and "lie" not in favoured, "`lie` recurs most, and with no selection too")
    expect(favoured, "some rules reach a majority more often with selection")
    rows = [
        (
            "Invented rule",
            "Runs where it took hold",
            "With no selection",
            "Reached half",
            "With no selection",
        ),
        *((f"`{rule}`", *map(percent, each)) for rule, each in found.items()),
    ]
    return (
        f"**Which rules recur?** With `invention` 1, {len(held):,} invented rules took hold, by reaching 5% "
        f"of an audience, and {once:,} of them did so in only one run. Below are those that most often "
        "reached half of an audience. A short rule is simply easy to reach: plain `lie` leads, and does "
        "about as well with `selection` 0. The intervals with and without selection lie apart, in reaching "
        f"half, for {len(favoured)} of these {len(rules)}. Even those were picked from many, and may have "
        f"spread with a meme at another locus, so none is shown to pay.\n\n{table(rows)}"
    )


def _exploitation(endings: Mapping[str, Sequence[Ending]]) -> str:
    gains = {case: [run.best_player - run.against_itself for run in runs] for case, runs in endings.items()}
    least = exploit().tables["exploitability"].iloc[0]
    expect(least.strategy.endswith("/ignore"), "the least exploitable of our strategies ignore Covers")
    for case in (_ALL, _OTHER):
        lower = estimate(new - old for new, old in zip(gains[case], gains[_OURS], strict=True))
        expect(lower.ci_high < 0, "societies that invent end harder to exploit")
    tied = sum(abs(gain - least.exploitability) < _ROUNDING for gain in gains[_ALL])
    proof = [
        run
        for case in (_ALL, _OTHER)
        for run, gain in zip(endings[case], gains[case], strict=True)
        if gain < _ROUNDING
    ]
    expect(tied > len(gains[_ALL]) / 2, "most only match the best of ours")
    expect(proof and all("walk" in run.trust for run in proof), "a few cannot be exploited, and all walk")
    rows = [
        ("Case", "Agents with that strategy", "Against itself", "The best player's gain"),
        *(
            (
                case,
                percent(estimate((run.share for run in runs), is_share=True)),
                _payoff(run.against_itself for run in runs),
                _payoff(gains[case]),
            )
            for case, runs in endings.items()
        ),
    ]
    return (
        "**Are they harder to exploit?** Yes, though mostly no harder than the best of ours. Each run's "
        "commonest final strategy towards kin was put against the best possible player, exactly, at rivalry "
        f"0.7. With `invention` 1, that player gains {least.exploitability:.2f} in {tied} runs, just as it "
        f"does against `{least.strategy}`, and no strategy of ours concedes less. But {len(proof)} of the "
        f"{len(gains[_ALL]) + len(gains[_OTHER])} runs with invention below ended on a strategy against "
        "which it gains nothing. Each of those can walk away, as in "
        f"`{proof[0].trust}`. A whole society is a mix, and was not tested.\n\n{table(rows)}"
    )


def _payoff(values: Iterable[float]) -> str:
    return "{:.3f} ({:.3f}–{:.3f})".format(*estimate(values)[:3])
