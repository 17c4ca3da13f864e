"""The critique's text. Each verdict is worked out from the intervals, so it follows the measurements."""

from textwrap import fill

from memetics.analysis.writing import markdown_table
from memetics.core.phrases import joined
from memetics.experiments.critique.trials import (
    ALIKE,
    CHANGES,
    COMPANIES,
    MIXED,
    SIZES,
    TACTICS,
    USUAL_SIZE,
    Findings,
    Tactic,
)

_WIDTH = 115
_NEARLY_ALL = 0.95  # of games must end with a winner, for a change to be recommended
_SMALL_EDGE = 0.02
_NO_GAIN = 0.005
_RUNAWAY = 0.05  # a rise in the leader's chance that would matter at a table

_WORDINGS = {
    "published": "change nothing",
    "8 wins": "let 8 cards held over win",
    "6 wins": "let 6 cards held over win",
    "fresh nine": "deal nine new cards on top of those held over",
    "banked": "score a point for each card held over, keep a running total, and let 22 points win",
}

_OPENING = """
# A critique of Fysigunkus

For the game's designer, who asked how the hold-over rule would play. Brackets and error bars are 95%
intervals. The players are simple programs. At an *incurious* table everyone buys the first card. At a
*prudent* one they pass a useless first card while they hold four or more. At a *curious* one they pass every
useless card. At a *mixed* one, each has habits drawn by lot.
[The rules, with our rulings](../reference/fysigunkus.md),
are on their own page.
"""


def page(findings: Findings) -> str:
    """The whole page, in Markdown."""
    sections = (_winning, _length, _leader, _first_seat, _tactics, _method)
    texts = (_OPENING, *(section(findings) for section in sections))
    blocks = (block for text in texts for block in text.strip().split("\n\n"))
    return "\n\n".join(map(_filled, blocks)) + "\n"


def _filled(block: str) -> str:
    return block if block[0] in "#|!`-" else fill(block, _WIDTH, break_on_hyphens=False)


def _winning(findings: Findings) -> str:
    def row(size: int) -> list[object]:
        cells: list[object] = [size]
        for company in ("incurious", MIXED):
            reach = findings.reach["published", company, size]
            cells += [reach.won.percent(), reach.best.plain()]
        return cells

    def record(change: str) -> int:
        return max(reach.record for (name, *_), reach in findings.reach.items() if name == change)

    header = ["Players", "Won, incurious", "Best hold-over, incurious", "Won, mixed", "Best hold-over, mixed"]
    return f"""
## Can the published game be won?

**No.** Every card bought costs at least one, so a hand never grows, and free cards only join sets already
laid. Nine cards start four sets at most, and a set holds over two at most. That makes 8, which is dealt up to
nine again, so every round has the same ceiling and 22 never comes.

The table gives games of 200 rounds, and the mean of each game's best hold-over. The most that anyone ever
held over was {record("published")}. Dealing nine *new* cards each round lifts the ceiling, and the most seen
then, at the same tables, was {record("fresh nine")}.

{markdown_table([header, *map(row, SIZES)])}
"""


def _length(findings: Findings) -> str:
    def cell(change: str, company: str) -> str:
        length = findings.lengths[change, company]
        rounds = f"<br>{length.rounds.plain()} rounds" if length.won.value else ""
        return f"{length.won.percent()} won{rounds}"

    def works(change: str) -> bool:
        return all(findings.lengths[change, company].won.value >= _NEARLY_ALL for company in COMPANIES)

    rows = ([change, *(cell(change, company) for company in COMPANIES)] for change in CHANGES)
    smallest = next(filter(works, CHANGES), None)
    advice = (
        f"We recommend this: {_WORDINGS[smallest]}." if smallest else "No change that we tried is enough."
    )
    return f"""
## How long is a game, and what would we change?

**{advice}** We looked for the smallest change under which nearly every game is won, at every kind of table.
These are games of {USUAL_SIZE} players, given up after 200 rounds, which then count as 200. "8 wins" and "6
wins" change only the number 22.

{markdown_table([["Scoring", *COMPANIES], *rows])}

A lower target is a smaller edit, but it waits on one lucky round. With 6 to win, an incurious table is done
after its first round in {findings.lengths["6 wins", "incurious"].at_once.percent()} of games. Banking makes a
long game, though: {findings.lengths["banked", MIXED].turns.plain(0)} turns at a mixed table. Bank to fewer
than 22 for a shorter one.

![Mean rounds and turns of a banked game, for 2 to 8 players](../images/critique-length.png)

A round also needs a sure end. A player who always pays one card has an odd hand for ever, and cannot go out.
With three incurious players, every round ran until our limit of 30 laps in
{findings.banked_lengths["incurious", 3].stalled.percent()} of games.
"""


def _leader(findings: Findings) -> str:
    leads = {company: findings.leads[company, None] for company in ALIKE}
    rows = (
        [c, x.carried.percent(), x.dealt_afresh.percent(), x.difference.points()] for c, x in leads.items()
    )
    sides = {lead.difference.against(_RUNAWAY) for lead in leads.values()}
    verdict = "Yes." if 1 in sides else "No." if sides == {-1} else "These games are too few to tell."
    return f"""
## Does hold-over make a runaway leader?

**{verdict}** We would call it one if keeping the cards added {100 * _RUNAWAY:.0f} percentage points to a
leader's chance. Each banked game of {USUAL_SIZE} equal players was played twice from the same first round:
once with the held-over cards starting the next hand, and once with the points banked but every hand dealt
afresh. This is how often the sole leader after round one won.

{markdown_table([["Table", "Cards held over", "Dealt afresh", "Difference, points"], *rows])}

![The leader's chance by the size of its lead, with and without hold-over](../images/critique-lead.png)
"""


def _first_seat(findings: Findings) -> str:
    edges = findings.first_seat
    (company, size), largest = max(edges.items(), key=lambda item: abs(item[1].value))
    if all(max(-edge.low, edge.high) < _SMALL_EDGE for edge in edges.values()):
        verdict = f"None to notice: every interval is within {100 * _SMALL_EDGE:.0f} points of fair."
    elif any(edge.against(_SMALL_EDGE) > 0 for edge in edges.values()):
        verdict = "Yes, at some tables."
    else:
        verdict = "These games are too few to tell."
    return f"""
## Does the first seat have an edge?

**{verdict}** The start moves one seat left each round. The largest gap from a fair share of wins was
{largest.points()} percentage points, for {size} {company} players. Among {len(edges)} intervals, chance alone
puts one or two clear of zero.

![The first player's wins beyond a fair share, for 2 to 8 players](../images/critique-first-seat.png)
"""


def _verdict(findings: Findings, tactic: Tactic) -> str:
    def where(side: int) -> list[str]:
        return [c for c in COMPANIES if findings.tactics[tactic, c].against(side * _NO_GAIN) == side]

    clauses = [
        f"{effect} everywhere" if len(tables) == len(COMPANIES) else f"{effect} at {joined(tables)} tables"
        for effect, tables in (("pays", where(1)), ("costs", where(-1)))
        if tables
    ]
    return f"- **{tactic.name}** {', but '.join(clauses) or 'makes no clear difference'}."


def _tactics(findings: Findings) -> str:
    rows = (
        [f"{t.name}: `{t.meme}` for `{t.instead_of}`", *(findings.tactics[t, c].points() for c in COMPANIES)]
        for t in TACTICS
    )
    verdicts = "\n".join(_verdict(findings, tactic) for tactic in TACTICS)
    unhoarded = findings.leads["prudent", None].carried
    return f"""
## Do the four tactics pay?

{verdicts}

One of {USUAL_SIZE} players in a banked game changes one habit, and all else stays the same. The figures are
the change in its chance of winning, in percentage points. The verdicts above ignore anything under half a
point.

{markdown_table([["Tactic", *COMPANIES], *rows])}

![The gain from each tactic at each kind of table](../images/critique-tactics.png)

Restraint may fare badly because each extra look is another chance of a free card, and an empty hand costs
nothing. Burying needed a habit of its own, `bury`: pass a card that a rival needs. It changes nothing for a
curious player, who passes that card anyway. Hoarding is meant to catch a leader. At a prudent table, the
leader after round one wins {unhoarded.percent()} of games, and {findings.lead_among_hoarders.percent()} if
everyone hoards.
"""


def _method(findings: Findings) -> str:
    return f"""
## How this was measured

Each figure for winning and length comes from {findings.long_games:,} games, and each of the others from
{findings.games:,}, with seed {findings.seed}. The programs count no cards and never adapt, so people may find
tactics that they miss. Our hoarder keeps whatever any rival needs, and does not single out the leader. This
page is generated, in a checkout, by:

```console
python -m memetics.experiments.critique
```
"""
