"""A step of a run in the designer's notation."""

from dataclasses import replace
from typing import Any

import numpy as np

from memetics.analysis.exact.notation import Played, report_on
from memetics.analysis.report import Report
from memetics.analysis.runs.tracing import repeat
from memetics.core.errors import VERIFY, InputError, called, unknown
from memetics.core.inputs import whole
from memetics.core.phrases import counted
from memetics.core.randomness import branch
from memetics.dynamics import bout
from memetics.games.faspeel.game import GAME as FASPEEL
from memetics.games.faspeel.trace import trace
from memetics.records.wording import caveats, printable, society_phrase
from memetics.runs.resolve import MismatchError, record_for

PLACES = ("all", "a", "b", "across")
_MOST_ROUNDS = 5_000


def notation_at(
    run: Any, step: int | None = None, *, among: str = "all", allow_large: bool = False
) -> Report:
    """The state diagram and transition matrix of one step of a Faspeel run, by default the last.

    `among` picks the ties: "all", "a", "b" or "across".
    """
    if among not in PLACES:
        raise unknown("place", among, PLACES)
    record = record_for(run, allow_large)
    # A user's game may take the name.
    games = [(game.family, game.counts[: len(FASPEEL.counts)]) for game in record.parameters.games]
    if (FASPEEL.name, FASPEEL.counts) not in games:
        raise InputError("The designer's notation is for Faspeel, which this run does not play.")
    last, game = record.parameters.steps, games.index((FASPEEL.name, FASPEEL.counts))
    only_kin = bool(record.parameters.games[game].side_size)
    if only_kin and among == "across":
        raise InputError(
            "In this run strangers meet on boards, and no round is played on a tie across the border. "
            f"Leave out {called('among')}, to see the rounds between kin."
        )
    step = whole("step", last if step is None else step, 0, last)
    simulation = repeat(record, allow_large)
    simulation.advance(step)
    if not np.array_equal(simulation.history.measures()["payoff"], record.steps.payoff[: step + 1]):
        raise MismatchError(f"Run again, this record gives other results. {VERIFY} shows where.")
    state, in_force, buffers = simulation.state, simulation.in_force, simulation.engine.game_buffers[0][game]

    sides = state.society[state.ties]
    in_b = {"all": sides.sum(axis=1), "a": 0, "across": 1, "b": 2}[among]
    ties = np.flatnonzero((sides.sum(axis=1) == in_b) & ((sides[:, 0] == sides[:, 1]) | (not only_kin)))
    names = [printable(society_phrase(name)) for name in record.names]
    where = {"all": " between kin" * only_kin, "a": f" among {names[0]}", "b": f" among {names[-1]}"}.get(
        among, " across the border"
    )
    if not len(ties):
        raise InputError(f"There are no ties{where} at step {step}.")
    every = len(ties) * in_force.rounds
    chosen = np.linspace(0, every - 1, min(every, _MOST_ROUNDS)).round().astype(int).tolist()

    strategies = simulation.strategies

    def played(number: int) -> Played:
        tie = int(ties[number // in_force.rounds])
        key = bout.playing_key(
            bout.encounter_key(bout.bout_key(simulation.engine.settings, step), buffers, tie)
        )
        one, other = strategies[state.ties[tie], game, sides[tie, 0] ^ sides[tie, 1]].tolist()
        recalls = state.recalls[tie].tolist() if buffers.remembers else (0, 0)
        turns = trace(
            one, other, branch(key, number % in_force.rounds), in_force.slip, simulation.games[game], recalls
        )
        return Played(turns, penny=int(sides[tie, 0] > sides[tie, 1]))

    rounds = counted(every, "round") if in_force.luck else f"{counted(every, 'sample round')} (luck is off)"
    some = f"{len(chosen):,} of " * (len(chosen) < every)
    penny = (
        "The challenges on the boards are left out. Penny"
        if only_kin
        else f"Across the border, penny is the player from {names[0]}. Within a society it"
    )
    source = (
        f"Measured over {some}the {rounds} of step {step}{where}. {penny} is the agent with the lower number."
    )
    values = {"step": step, "among": among}
    report = report_on(map(played, chosen), f"Step {step} of the run{where}", source, values, record.token)
    return replace(report, caption=" ".join([report.caption, *caveats(record)]))
