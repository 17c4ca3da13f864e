"""Each named scenario's sentence, put to the test."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from memetics.analysis.report import Report
from memetics.analysis.runs.wording import in_quotes
from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import expect, percent, where_it_holds
from memetics.parameters.presets import SCENARIOS


class Test(NamedTuple):
    """What must be so for a sentence to be true."""

    means: Mapping[str, tuple[float, float]]  # each claim, and the range for its mean's whole interval
    claim: str = ""  # the main one, for `robust`
    in_words: str = ""
    names_cause: bool = False
    against: str = ""  # a token, if the claim is about the scenario less that run


TESTS = {
    "fall-and-recovery": Test(
        {"edge/kin@peak": (0.8, 1), "deception@peak": (0.2, 1), "cooperation@late": (0.7, 1)},
        "cooperation@low<0.7",
        "Cooperation falls below 70%",
        names_cause=True,
    ),
    "good-neighbours": Test(
        {"deception@peak": (0, 0.05), "cooperation@late": (0.9, 1)},
        "cooperation@low>0.7",
        "Cooperation's low point is above 70%",
    ),
    "winner-takes-all": Test(
        {"cooperation@low": (0, 0.35), "cooperation@late": (0.4, 0.8), "truthfulness@late": (0.4, 0.65)},
        "truthfulness@late<0.75",
        "Under 75% of Covers end truthful",
    ),
    "infection": Test(
        {"bluff/a/kin@end": (0.9, 1)}, "bluff/a/kin@end>0.9", "Over 90% of the honest come to bluff"
    ),
    "two-languages": Test(
        {"misunderstanding_across@0": (0.9, 1), "misunderstanding_across@late": (0, 0.1)},
        "misunderstanding_across@late<0.2",
        "Misreading ends below 20%",
    ),
    "shunning": Test(
        {"deception@peak": (0, 0.15), "babble/kin@peak": (0.5, 1)},
        "deception@peak",
        "Deception peaks lower than with no shunning",
        against=run_token(),
    ),
    "grudges": Test(
        {
            "truthfulness@low:0-200": (0.9, 1),
            "grudge/kin@late": (0, 0.1),
            "lying@peak:201-400": (0.2, 1),
        },
        "grudge/kin@late<0.1",
        "Under 10% end with grudges",
    ),
    "one-audience": Test(
        {"deception_within@peak": (0.2, 1)},
        "deception_within@peak",
        "Deception of kin peaks higher than with two audiences",
        against=run_token("one-audience", audiences="two"),
    ),
    "invention": Test(
        {"cooperation@late": (0.7, 1), "trust@late": (0, 0.5)},
        "cooperation@late>0.5",
        "Cooperation ends above 50%",
    ),
    "karate-club": Test({"edge/kin@peak": (0.5, 1)}, "cooperation@low<0.5", "Cooperation falls below 50%"),
    "fysigunkus": Test(
        {"cash/kin@peak": (0.7, 1), "cooperation@late": (0, 0.2)},
        "cooperation@late<0.3",
        "Cooperation ends below 30%",
    ),
    "hidden-pairs": Test(
        {"conceal/kin@peak": (0.15, 1), "conceal/kin@late": (0, 0.1)},
        "conceal/kin@peak>0.15",
        "Over 15% come to conceal",
    ),
    "both-games": Test({}),
    "war": Test(
        {"peace@0": (0.9, 1), "peace@late": (0, 0.3), "truces@late": (0.5, 1)},
        "peace@late<0.4",
        "Peace ends below 40%",
    ),
    "peace": Test({"peace@late": (0.5, 1), "taken@late": (0, 0.1)}, "peace@late>0.5", "Peace ends above 50%"),
    "spatial-chaos": Test(
        {"cooperation@low:150-200": (0.15, 0.3), "cooperation@peak:150-200": (0.33, 0.5)},
        "cooperation@late=0.3",
        "Cooperation ends between 20% and 40%",
    ),
}


def tested(lab: Lab) -> list[tuple[str, ...]]:
    """A table, with its header."""
    rows: list[tuple[str, ...]] = [("Scenario", "Means over 20 seeds, and causes", "How robust it is")]
    for name, scenario in SCENARIOS.items():
        test, run = TESTS[name], run_token(name)
        means = dict(zip(test.means, lab.means(run, *test.means), strict=True)) if test.means else {}
        for claim, (low, high) in test.means.items():
            expect(low <= means[claim].ci_low and means[claim].ci_high <= high, f"{name}: {scenario.about}")
        facts = [f"`{claim}` {percent(found)}" for claim, found in means.items()]
        facts += _causes(lab.why(run)) if test.names_cause else []
        robustness = "It states only how the run is set up."
        if test.claim:
            sides = (test.against, test.claim, run) if test.against else (run, test.claim)
            robustness = f"{test.in_words}. {where_it_holds(lab.robust(*sides))}"
        rows.append((f"**{scenario.title}.** {scenario.about}", "; ".join(facts), robustness))
    return rows


def _causes(report: Report) -> Iterator[str]:
    for turn in report.values["turns"]:
        expect(turn["needs"], f"the {turn['direction']} has a known cause")
        yield f"the {turn['direction']} needs {in_quotes(turn['needs'])}"
