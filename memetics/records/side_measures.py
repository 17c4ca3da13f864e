"""The measures of a game whose strangers meet as two sides. They are told before those of its rounds."""

from collections.abc import Iterable

from memetics.dynamics.measures import Column
from memetics.games.interface import BY_PLACE, ONCE, Game


def is_of_sides(column: Column) -> bool:
    """Whether it is counted only where two sides meet."""
    measures = column.game.measures if column.game else ()
    return any(each.name == column.measure and each.reported != BY_PLACE for each in measures)


def overall_side_measures(games: Iterable[Game]) -> list[str]:
    """Those that belong to neither society, the main one first. Most games have none."""
    return list(dict.fromkeys(each.name for game in games for each in game.measures if each.reported == ONCE))


def main_side_measure(games: Iterable[Game]) -> str | None:
    """The one to look at first, if these games have any."""
    return next(iter(overall_side_measures(games)), None)


def audience_behind(column: Column) -> str:
    """Whose strategies to look at first when this measure moves."""
    return "stranger" if is_of_sides(column) else "kin"
