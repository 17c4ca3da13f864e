"""Whether societies with crossed codes come to one language."""

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, share, share_rows
from memetics.sweeps.plotting import estimates
from memetics.sweeps.results import Sweep
from memetics.viz.figures.sweeps import curves
from memetics.viz.figures.sweeps_panels import Panel

_THIN, _THICK = "mixing <= 0.02", "mixing >= 0.2"
_PANELS = (
    Panel("agreement", "one code", "strangers who share a code", "", True),
    Panel("misunderstanding_across", "misunderstanding", "bumps across the border", "", True),
    Panel("meme_doubt_stranger", "doubt", "agents who doubt strangers", "", True),
)


def answer(lab: Lab, sweep: Sweep) -> Finding:
    in_a, in_b = (sweep.runs[f"meme_crossed_stranger_{side}"] for side in "ab")
    runs = sweep.runs.assign(agreement=in_a * in_b + (1 - in_a) * (1 - in_b))
    expect((runs["misunderstanding_across_peak"] > 0.95).all(), "strangers start by misreading each other")
    thin, thick = (share(runs, "misunderstanding_across", where) for where in (_THIN, _THICK))
    expect(thick.ci_high < thin.ci_low and thin.ci_high < 0.2, "misunderstanding fades, and more with mixing")
    friends, rivals = (f"{_THICK} and rivalry == {rivalry}" for rivalry in (0.1, 0.8))
    agreed, agreed_thin = (share(runs, "agreement", where) for where in (friends, _THIN))
    expect(agreed.ci_low > 0.75 and agreed_thin.ci_high < 0.7, "a common code needs much contact")
    by_rivalry = change(runs, "agreement", friends, rivals)
    expect(by_rivalry.ci_high < 0, "rivalry hinders a common code")
    doubt_thin, doubt_thick = (share(runs, "meme_doubt_stranger", where) for where in (_THIN, _THICK))
    expect(max(doubt_thin.ci_high, doubt_thick.ci_high) < 0.2, "doubt stays rare")
    tables = [estimates(runs, ["mixing", "rivalry"], panel.result, True) for panel in _PANELS]
    figure = curves("Two societies that start with crossed codes", tables, _PANELS, logs=["mixing"])
    figure.sign(None, "Means over replicates at the end of 500 steps, with 95% intervals.")
    results = ("misunderstanding_across", "agreement", "meme_doubt_stranger")
    cases = {"0.02 or less": _THIN, "0.2 or more, rivalry 0.1": friends, "0.2 or more, rivalry 0.8": rivals}
    return Finding(
        "Do societies with crossed codes come to one language, or to distrust?",
        """They lean towards one language if they meet often, and hardly towards distrust. With little contact
        the misreading fades too, but with no code that all share.""",
        figure,
        "Agreement on a code, misunderstanding and doubt, by mixing",
        [
            ("Mixing", "Bumps across the border that are misread", "Strangers who share a code", "Doubters"),
            *share_rows(runs, results, cases),
        ],
        """One society starts with heads and tails reversed, so at first nearly every bump across the
        border is misread. The table is of the end. By a fair toss, half of strangers would share a code.
        Doubters hold `doubt` towards strangers, which undoes a crossed code by expecting the opposite.""",
        {
            "At rivalry 0.2 and the usual mixing, misreading ends below 20%": lab.robust(
                run_token("two-languages"), "misunderstanding_across@late<0.2"
            )
        },
    )
