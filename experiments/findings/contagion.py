"""Which of two societies infects the other, and what zealots can do."""

import pandas as pd

from memetics.experiments.findings.lab import Lab, run_token
from memetics.experiments.findings.stating import Finding, change, expect, percent, points, share
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.plotting import estimates
from memetics.sweeps.results import Sweep
from memetics.viz.figures import sweeps_panels as draw
from memetics.viz.figures.style import INK, SMALL_SIZE, Sheet
from memetics.viz.figures.sweeps import add_line_key, line_look, sheet_of_panels
from memetics.viz.palette import measure_colour

_TRUSTING, _WARY, _BLUFFER = "share/honest/believe", "guard/honest/once", "edge/bluff/believe"
_ONE_ZEALOT = f"0:plant={_WARY}:count=1:zealots"
_PLACES = {"hubs": "at the hubs", "border": "on the border", "cluster": "in a cluster", "lot": "by lot"}


def answer(lab: Lab, neighbours: Sweep, zealots: Sweep, lone_zealot: Sweep) -> Finding:
    side_by_side, planted = neighbours.runs, _with_converts(zealots)
    rivals = side_by_side.query("rivalry > 0")
    trusting, wary = (
        rivals.query(f"start_a == '{start}'")["meme_honest_kin"] for start in (_TRUSTING, _WARY)
    )
    expect((trusting < 0.01).all(), "bluffing always takes over a trusting society")
    expect((wary > 0.99).all(), "a wary society always converts the bluffers")
    even = share(side_by_side, "meme_honest_kin", "rivalry == 0")
    expect(even.ci_low < 0.5 < even.ci_high, "with no rivalry neither side has a clear edge")
    both_ten = share(side_by_side, "cooperation", f"rivalry > 0 and start_a == '{_TRUSTING}'")
    expect(both_ten.ci_low > 0.95, "a society of bluffers cooperates")

    lone = planted.query(f"strategy == '{_WARY}' and zealots == 1")["converts"]
    expect(len(lone) and (lone > 0.95).all(), "one wary zealot is enough, wherever it is")
    naive = planted.query(f"strategy == '{_TRUSTING}'")
    means = naive.groupby(["place", "zealots"])["converts"].mean()
    needed = {place: means[place][means[place] > 0.5].index.min() for place in _PLACES}
    expect(
        needed["hubs"] < needed["border"] < needed["cluster"] == needed["lot"],
        "hubs are best, then the border",
    )
    at_hubs, by_lot = (f"zealots == {needed['hubs']} and place == '{place}'" for place in ("hubs", "lot"))
    gain = change(naive, "converts", by_lot, at_hubs)
    expect(gain.ci_low > 0, "hubs beat places drawn by lot")
    alone = _lone_zealot(lone_zealot.runs)
    expect(alone[True, 0.02].ci_high < 0.5, "with mutation, one zealot does not turn most agents")
    gained = change(
        lone_zealot.runs,
        "meme_honest_kin",
        *(f"mutation > 0 and events {is_} '{_ONE_ZEALOT}'" for is_ in ("!=", "==")),
    )
    expect(gained.ci_low < 0 < gained.ci_high, "with mutation, one zealot makes no clear difference")
    by_hubs = f"{needed['hubs']} at the hubs, {needed['border']} on the border, {needed['lot']} elsewhere"
    bluffers = {"mutation": 0, "steps": 200}
    return Finding(
        "Does a deceitful society infect an honest one, and can zealots turn it?",
        """If nobody mutates, bluffers take over trusting neighbours and are taken over by wary ones, even by
        a single wary zealot. At the default mutation, that zealot makes no clear difference.""",
        _figure(side_by_side, naive),
        "The final share of honest agents, by rivalry and by the number and places of zealots",
        [
            ("Bluffers, and", "Mutation", "Honest towards kin at the end"),
            ("a trusting society, with any rivalry", "0", f"under 1% in all {len(trusting)} runs"),
            ("a wary society, with any rivalry", "0", f"over 99% in all {len(wary)} runs"),
            ("either, with no rivalry", "0", percent(even)),
            *(
                ("one wary zealot" if has_zealot else "nobody else", f"{mutation:g}", percent(found))
                for (has_zealot, mutation), found in alone.items()
            ),
        ],
        f"""Bluffers are `{_BLUFFER}`, the trusting `{_TRUSTING}` and the wary `{_WARY}`. Runs last 200 steps,
        and zealots, who never change, stand on a scale-free graph. Where bluffers take over, both players
        still reach ten in {both_ten.mean:.0%} of rounds. Trusting zealots need numbers and good places: of
        the counts tried, the first to turn most of the others was {by_hubs}. With {needed["hubs"]}, choosing
        hubs over places drawn by lot changes the share of converts by {points(gain)}.""",
        {
            "Over 90% of a trusting society bluff after 80 steps": lab.robust(
                run_token("infection"), "bluff/a/kin@end>0.9"
            ),
            "Beside a wary society, over 90% end honest": lab.robust(
                run_token(start_a=_WARY, start_b=_BLUFFER, **bluffers), "honest/kin@late>0.9"
            ),
            "With one wary zealot, over 90% end honest": lab.robust(
                run_token(start=_BLUFFER, graph="scale-free", events=_ONE_ZEALOT, **bluffers),
                "honest/kin@late>0.9",
            ),
        },
    )


def _lone_zealot(runs: pd.DataFrame) -> dict[tuple[bool, float], Estimate]:
    """The final share of the honest, by whether there is a zealot and by mutation."""
    groups = runs.groupby(["mutation", runs["events"] == _ONE_ZEALOT])["meme_honest_kin"]
    return {(zealot, mutation): estimate(values, is_share=True) for (mutation, zealot), values in groups}


def _with_converts(sweep: Sweep) -> pd.DataFrame:
    """The runs, with what was planted, and the share of the other agents who ended honest towards kin."""
    rows = [
        (cell["events"], event.plant, event.count, event.where, parameters.agents)
        for cell, parameters in sweep.plan.each_cell()
        for event in parameters.events
    ]
    runs = sweep.runs.merge(pd.DataFrame(rows, columns=["events", "strategy", "zealots", "place", "agents"]))
    honest = runs["meme_honest_kin"] * runs["agents"]
    return runs.assign(converts=(honest - runs["zealots"]) / (runs["agents"] - runs["zealots"]))


def _figure(side_by_side: pd.DataFrame, planted: pd.DataFrame) -> Sheet:
    figure, (left, right) = sheet_of_panels("Without mutation, honesty spreads when it is wary", 2, 2.5)
    for start, name, colour, height in (
        (_WARY, "wary", INK, 0.9),
        (_TRUSTING, "trusting", measure_colour("deception"), 0.07),
    ):
        table = estimates(side_by_side.query(f"start_a == '{start}'"), ["rivalry"], "meme_honest_kin", True)
        draw.curve(left, table, "rivalry", colour)
        left.text(1, height, f"the honest are {name}", ha="right", size=SMALL_SIZE + 1, color=colour)
    for number, place in enumerate(_PLACES):
        table = estimates(planted.query(f"place == '{place}'"), ["zealots"], "converts", True)
        draw.curve(right, table, "zealots", **line_look(number))
    draw.parameter_scale(left, "rivalry")
    draw.parameter_scale(right, "trusting zealots among 400 agents", log=True)
    right.set_xticks(sorted(set(planted["zealots"])))
    for axes in (left, right):
        draw.share_scale(axes)
    titles = [
        ("An honest society beside bluffers", "agents who end honest"),
        ("Zealots among bluffers", "other agents who end honest"),
    ]
    draw.title_panels([left, right], [draw.Panel("", name, note, "", True) for name, note in titles], 50)
    add_line_key(figure, list(_PLACES.values()))
    figure.sign(None, "Means over replicates at the end of 200 steps, with 95% intervals. Nobody mutates.")
    return figure
