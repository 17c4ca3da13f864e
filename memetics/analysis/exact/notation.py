"""Faspeel in its designer's notation: lines such as `Near.penny.bump! => Away`, and how often each occurs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from memetics.analysis.exact.payoffs import Memes
from memetics.analysis.exact.variant_notes import with_variant
from memetics.analysis.report import Report, percent
from memetics.core.inputs import whole
from memetics.core.phrases import counted
from memetics.games.faspeel.duels import duel
from memetics.games.faspeel.rules import Table, is_over, seated
from memetics.games.faspeel.trace import Turn

AGENTS = ("penny", "nickel")
STATES = tuple(f"{state}.{agent}" for state in ("Away", "Near") for agent in AGENTS)  # with whose turn it is
USUAL_ROUNDS = 1_000
MOST_ROUNDS = 20_000  # each is traced turn by turn, in Python

_MEMES = {"near": "near!", "away": "away!", "bump": "bump!", "flip": "flip!", "shuffle": "tell!"}
_OUTCOMES = {"match": "share!", "clash": "clash!"}
PLAINLY = {
    "near!": "moves Near",
    "away!": "moves Away",
    "bump!": "bumps",
    "flip!": "flips its Show",
    "tell!": "shuffles its Message",
    "share!": "a match",
    "clash!": "a clash",
}
_KEY = (
    "Faspeel's designer writes that turn as {line}: where the Shows stand, whose turn it is, what that "
    "player does, and where the Shows stand afterwards. In this notation near! and away! are moves, flip! "
    "turns a Show over, tell! shuffles a Message, and a bump! ends in share! (a match) or clash!"
)


class Played(NamedTuple):
    """A round, and the seat at which penny sat."""

    turns: Sequence[Turn]
    penny: int = 0


class Transition(NamedTuple):
    """One turn in the designer's words."""

    state: str
    agent: str
    meme: str
    outcome: str
    to: str

    def __str__(self) -> str:
        return f"{self.state}.{self.agent}.{self.meme} => {self.to}"


def notation(
    a: str,
    b: str,
    *,
    rounds: int = USUAL_ROUNDS,
    seed: int = 1,
    slip: float = 0.0,
    memes: Memes = None,
    **house: Any,
) -> Report:
    """The state diagram and transition matrix of two Faspeel strategies, and a round line by line.

    They are the very rounds that `duel` plays with this seed. `a` is penny, and `b` is nickel.
    """
    rounds = whole("rounds", rounds, 1, MOST_ROUNDS)
    pair = duel(a, b, 1, seed, slip=slip, memes=memes, **house)
    with_slip = f" and slip {pair.slip:g}" if pair.slip else ""
    report = report_on(
        (Played(pair.turns(number)) for number in range(rounds)),
        f"{pair.a} (penny) against {pair.b} (nickel)",
        f"Measured over {counted(rounds, 'round')} of Faspeel with seed {pair.seed}{with_slip}.",
        {"a": pair.a, "b": pair.b, "seed": pair.seed, "slip": pair.slip},
    )
    return with_variant(report, pair.game, map(pair.game.read, (pair.a, pair.b)))


def report_on(
    rounds: Iterable[Played], title: str, source: str, values: dict[str, Any], token: str | None = None
) -> Report:
    """Count the transitions of some rounds, and write out the first."""
    counts: Counter[Transition] = Counter()
    lines: tuple[str, ...] = ()
    played = stalled = 0
    for one in rounds:
        counts.update(_transition(turn, one.penny) for turn in one.turns if turn.number)
        lines = lines or tuple(lines_of(one))
        played, stalled = played + 1, stalled + (not is_over(one.turns[-1].after))
    transitions = pd.DataFrame(
        [(str(found), *found, count) for found, count in sorted(counts.items())],
        columns=["line", *Transition._fields, "count"],
    )
    transitions["per_round"] = transitions["count"] / played
    transitions["chance"] = transitions["count"] / transitions.groupby(["state", "agent"])["count"].transform(
        "sum"
    )
    return Report(
        "notation",
        title,
        f"{source} A state is where the Shows stand and whose turn it is, and each figure is a share of the "
        "turns taken in that state. tell! is a shuffle, and share! is a match. A stalled round is counted "
        "up to the withdrawal.",
        _told(transitions, played, stalled),
        {"matrix": _matrix(counts), "transitions": transitions},
        values | {"rounds": played, "stalled": stalled},
        shown=("matrix", "transitions"),
        lines=lines,
        token=token,
    )


def lines_of(played: Played) -> Iterator[str]:
    """A round, a line for each turn. A Bump is followed by its outcome and the score, penny's first."""
    for turn in played.turns:
        if turn.number:
            found = _transition(turn, played.penny)
            scores = [player.score for player in seated(turn.after)][:: -1 if played.penny else 1]
            notes = [f"{found.outcome} {scores[0]}–{scores[1]}", *turn.marks] if found.outcome else []
            notes += ["withdraws, and the round is stalled"] * (turn.outcome == "stall")
            yield f"{found!s:<27}{', '.join(notes)}".rstrip()


def _transition(turn: Turn, penny: int) -> Transition:
    agent, outcome = AGENTS[turn.seat != penny], _OUTCOMES.get(turn.outcome, "")
    return Transition(_state(turn.before), agent, _MEMES[turn.action], outcome, _state(turn.after))


def _state(table: Table) -> str:
    return "Near" if table.near else "Away"


def _matrix(counts: Counter[Transition]) -> pd.DataFrame:
    matrix = pd.DataFrame(0.0, pd.Index(STATES, name="from"), list(STATES))
    for found, count in counts.items():
        matrix.loc[f"{found.state}.{found.agent}", f"{found.to}.{AGENTS[found.agent == AGENTS[0]]}"] += count
    return matrix.div(matrix.sum(axis=1), axis=0)


def _told(transitions: pd.DataFrame, rounds: int, stalled: int) -> tuple[str, ...]:
    if transitions.empty:
        return ("No turn is ever taken: in every round a player withdraws at the set-up, and it is stalled.",)
    by_line = transitions.groupby("line").per_round.sum()
    commonest = transitions[transitions.line == by_line.idxmax()].iloc[0]
    sentences = [
        f"The two players are called penny and nickel. A round takes {by_line.sum():.1f} turns on average.",
        f"In the commonest turn, {by_line.max():.1f} times a round, the Shows are {commonest.state} and "
        f"{commonest.agent} {PLAINLY[commonest.meme]}.",
        _KEY.format(line=commonest.line),
    ]
    for agent in AGENTS:
        bumps = transitions[(transitions.agent == agent) & (transitions.meme == "bump!")]
        shared = bumps["count"][bumps.outcome == "share!"].sum() / max(bumps["count"].sum(), 1)
        sentences.append(
            f"{agent.capitalize()} bumps {bumps.per_round.sum():.1f} times a round, and {percent(shared)} of "
            "those bumps are a match."
            if len(bumps)
            else f"{agent.capitalize()} never bumps."
        )
    return (
        *sentences,
        *[f"{percent(stalled / rounds).capitalize()} of the rounds are stalled."] * bool(stalled),
    )
