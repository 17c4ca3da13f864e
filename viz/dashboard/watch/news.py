"""What Watch says when an invented meme takes hold."""

from memetics.engines.simulation import Simulation
from memetics.games.interface import Game
from memetics.games.language.rules import Rule
from memetics.records.inventions import Invention
from memetics.records.record import AUDIENCES as AUDIENCE_NAMES
from memetics.viz.dashboard.watch.words import AUDIENCES
from memetics.viz.drawing.description import has_two_audiences


def announcement(invention: Invention, simulation: Simulation) -> tuple[str, str]:
    """What follows the meme's name, and then what it does and what it came from."""
    game = next(game for game in simulation.games if game.name == invention.game)
    where = f" in {game.title}" if len(simulation.games) > 1 else ""
    whom = f" {AUDIENCES[AUDIENCE_NAMES.index(invention.audience)]}" if has_two_audiences(simulation) else ""
    return (
        f"took hold{where}{whom} at step {invention.took_hold:,}.",
        f"It {invention.habit}. {_origin(invention, game)}",
    )


def _origin(invention: Invention, game: Game) -> str:
    if invention.parent is None:
        return "It was planted." if invention.took_hold else "Agents were given it at the start."
    parent, child = (game.meme_named(name) for name in (invention.parent, invention.name))
    assert parent and parent.sentence and child and child.sentence
    return f"It came from “{parent.name}”, {difference(parent.sentence, child.sentence)}."


def difference(parent: Rule, child: Rule) -> str:
    """To follow the parent's name. A shortest wording may differ in several places, after only one edit."""
    before, after = parent.clauses, child.clauses
    lost, new = [each for each in before if each not in after], [each for each in after if each not in before]
    if not before and not after:
        return f"which {parent.plainly}"
    if before == after:
        return f"and has “otherwise {child.otherwise.word}” instead of “otherwise {parent.otherwise.word}”"
    if parent.otherwise == child.otherwise:
        if len(new) == 1 and tuple(each for each in after if each not in new) == before:
            return f"and adds “{new[0]}”"
        if len(lost) == 1 and tuple(each for each in before if each not in lost) == after:
            return f"and drops “{lost[0]}”"
        if len(lost) == len(new) == 1 and tuple(new[0] if each in lost else each for each in before) == after:
            return f"and has “{new[0]}” instead of “{lost[0]}”"
    return f"whose rule is “{parent}”"
