"""What the analyses of descent ask of a record. Its run is repeated under the engines' tracer."""

from collections.abc import Iterator

from memetics.core.errors import InputError, unknown
from memetics.core.progress import Progress
from memetics.engines.cost import check_affordable
from memetics.engines.simulation import Simulation
from memetics.engines.tracing import MUTATION, TracedStep, follow_strategies
from memetics.games.interface import Game
from memetics.games.language.wordings import FIRST_INVENTED
from memetics.records.queries import audiences
from memetics.records.record import AUDIENCES, Record
from memetics.runs.resolve import MismatchError, mismatch_in_words

INVENTION = "invention"  # a mutation that is known to have been an edit


def repeat(record: Record, allow_large: bool = False) -> Simulation:
    """A record's run, back at step 0."""
    check_affordable(record.parameters, allow_large)
    return Simulation(record.parameters, snapshots=False)


def audience_number(record: Record, audience: str) -> int:
    """The number of an audience that this run has."""
    word = str(audience).strip().lower().removesuffix("s")
    if word not in AUDIENCES:
        raise unknown("audience", audience, AUDIENCES)
    if word not in audiences(record):
        raise InputError("This run has one society, and so no strangers. Its only audience is kin.")
    return AUDIENCES.index(word)


def conforms(record: Record) -> bool:
    """Whether the rule is ever `conform`, under which a copy has no one model."""
    return any(phase.rule == "conform" for _, phase in record.parameters.phases())


def trace_changes(
    record: Record, game: int, audience: int, allow_large: bool = False, progress: Progress | None = None
) -> Iterator[TracedStep]:
    """Every change to the agents' strategies for one game and audience. Step 0 gives each its first."""
    simulation, played = repeat(record, allow_large), record.parameters.games[game]
    steps = follow_strategies(simulation, game, audience, progress)
    yield from _telling_inventions(steps, played) if played.invents else steps
    if simulation.digest != record.digest:
        raise MismatchError(mismatch_in_words(record.digest, simulation.digest))


def _telling_inventions(steps: Iterator[TracedStep], game: Game) -> Iterator[TracedStep]:
    """Only an edit gives an invented meme. A listed one may have been drawn too, and so stays a mutation."""
    held: dict[int, int] = {}
    for step in steps:
        for batch in step.batches:
            for place, change in enumerate(batch):
                if change.cause == MUTATION:
                    old, new = game.lexicon.memes_in([held[change.agent], change.strategy])
                    if (new[new != old] >= FIRST_INVENTED).any():
                        batch[place] = change._replace(cause=INVENTION)
                held[change.agent] = change.strategy
        yield step
