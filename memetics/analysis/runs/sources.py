"""The run that an analysis is about."""

from typing import Any

from memetics.dynamics.measures import Column
from memetics.engines.cost import check_affordable
from memetics.engines.simulation import Progress, Simulation
from memetics.games.interface import Game
from memetics.records.record import Record
from memetics.records.wording import measure_name
from memetics.runs.resolve import open_intact, open_run, token_of


def record_for(
    run: Any,
    allow_large: bool = False,
    graph: Any = None,
    nodes: Any = None,
    progress: Progress | None = None,
) -> Record:
    """The record of a Run, a model, a folder, an id or a token. A folder that was edited is refused."""
    if token_of(run):
        return open_run(run, graph, allow_large, nodes=nodes, progress=progress)
    return open_intact(run)


def repeat(record: Record, allow_large: bool = False) -> Simulation:
    """A record's run, back at step 0."""
    check_affordable(record.parameters, allow_large)
    if record.parameters.own_code:
        from memetics.models.society import SocietyModel

        return SocietyModel(record.parameters, engine="plain", quiet=True).simulation
    return Simulation(record.parameters, snapshots=False)


def in_game(record: Record, game: Game | None) -> str:
    """Words that say which game is meant, if the run has more than one."""
    return f" in {game.title}" if game and len(record.parameters.games) > 1 else ""


def measure_in_words(record: Record, column: Column) -> str:
    """Such as "cooperation (both reach ten) in Faspeel"."""
    return measure_name(column) + in_game(record, column.game)
