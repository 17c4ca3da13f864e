"""What lying does and does not cause, and how much any of our strategies can be exploited."""

from memetics.analysis.exact.equilibria import equilibria
from memetics.analysis.exact.strategies import exploit
from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import (
    Finding,
    change,
    expect,
    needs,
    points,
    share_rows,
    table,
)
from memetics.sweeps.results import Sweep
from memetics.viz.figures.analyses import draw

_RESULTS = ("cooperation_low", "cooperation", "deception_peak", "truthfulness")
_ALL, _NO_LIES = "case == 'all memes'", "case == 'nobody lies'"
_RIVALRIES = (0.7, 0.9)  # the defaults, with kin and with strangers


def answer(lab: Lab, sweep: Sweep) -> Finding:
    runs, run = sweep.runs, run_token()
    turns, wave = lab.why(run), lab.why(run, "deception")
    expect(needs(turns, 0) == ["edge"], "the fall needs edge alone")
    expect(needs(turns, 1)[:1] == ["guard"], "the recovery needs guard")
    expect({*needs(wave, 0)} == {"edge", "bluff"}, "the wave of deception needs edge and bluff")
    on_low, on_end, on_truth = (
        change(runs, name, _ALL, _NO_LIES) for name in ("cooperation_low", "cooperation", "truthfulness")
    )
    expect(max(on_low.ci_high, on_end.ci_high) < 0.15, "cooperation fares much the same when nobody lies")
    expect(on_truth.ci_low > 0.1, "lying makes Covers less truthful to the end")
    bluff, babble = (
        change(runs, "cooperation_low", "case == 'without bluff'", where) for where in (_ALL, _NO_LIES)
    )
    expect(min(bluff.ci_low, babble.ci_low) > 0, "where babble is the only way to lie, the fall is deeper")
    return Finding(
        "What does lying cause?",
        """It does not cause the fall of cooperation, which is about as deep when nobody can lie. The fall
        needs `edge`, the wish to get ahead, and so does the wave of lies; the recovery needs `guard`.""",
        draw(turns),
        "What the loss of each meme does to the fall and to the recovery",
        [
            ("Pool", "Lowest cooperation", "At the end", "Peak deception", "Truthful Covers at the end"),
            *share_rows(runs, _RESULTS, {case: f"case == '{case}'" for case in runs["case"].unique()}),
        ],
        f"""Nobody lies when `bluff` and `babble` are both out of the pool. That changes the lowest
        cooperation by {points(on_low)}, and the final one by {points(on_end)}. What lying does cause is the
        loss of truthful Covers: without it they change by {points(on_truth)}. The two ways of lying differ,
        too. With `babble` as the only one, the fall is deeper than with both or neither.

        {_exploitation()}""",
        {
            "With no lies, the low point is less than 20 points higher": lab.robust(
                run, "cooperation@low<0.2", run_token(pool="-bluff,-babble")
            ),
            "Without `edge`, the low point is higher": lab.robust(
                run, "cooperation@low", run_token(pool="-edge")
            ),
            "Without `guard`, cooperation ends lower": lab.robust(
                run, "cooperation@late", run_token(pool="-guard")
            ),
        },
        turns.tokens,
    )


def _exploitation() -> str:
    rows: list[tuple[str, ...]] = [
        ("Rivalry", "Least gain", "Median", "Most", "Cooperation in one equilibrium of all 120")
    ]
    for rivalry in _RIVALRIES:
        found, mix = exploit(rivalry=rivalry).tables["exploitability"], equilibria(rivalry=rivalry)
        expect((found.exploitability > 0.05).all(), "every strategy can be exploited")
        expect((found.beyond_best_reply > 0).all(), "the best player beats the best of our replies to each")
        gains = (f"{gain:.2f}" for gain in found.exploitability.quantile([0, 0.5, 1]))
        rows.append((str(rivalry), *gains, f"{mix.values['cooperation']:.0%}"))
    return (
        "The recovered societies are not proof against cheating. Every one of our 120 strategies can be "
        "exploited, and by more than any of the others manages: the best possible player gains this much "
        "over what a strategy earns against itself, where payoffs run from 0 to 1. So the causes above, "
        "and the equilibrium, have been shown only among the memes that we wrote. These figures are "
        f"exact, from `exploit` and `equilibria`.\n\n{table(rows)}"
    )
