"""The numbers of Faspeel that a user may change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from memetics.core.errors import InputError, called
from memetics.core.inputs import whole
from memetics.core.phrases import counted, joined

HIGHEST = 100


class HouseRules(NamedTuple):
    target: int
    match_points: int  # to each
    clash_points: int  # to the bumper
    tails_points: int  # to the bumpee, when a clash is tossed to two tails

    def checked(self, values: Mapping[str, Any]) -> "HouseRules":
        """The house rules among these values, unless a round could not end under them."""
        house = HouseRules._make(
            whole(name, values[name], int(name == "target"), HIGHEST) for name in self._fields
        )
        if not house.match_points:
            raise InputError(
                f"With {called('match_points')} 0, a round between two who aim for a match could never end. "
                "Give a match at least 1 point.",
                parameter="match_points",
            )
        if not house.clash_points and not house.tails_points:
            raise InputError(
                f"With {called('clash_points')} and {called('tails_points')} both 0, a round between two who "
                "aim for a clash could never end. Make one of them at least 1.",
                parameter="clash_points",
            )
        return house

    @property
    def target_in_words(self) -> str:
        return "ten" if self.target == PUBLISHED.target else str(self.target)

    @property
    def in_words(self) -> str:
        """A sentence about those that are not the published ones, or nothing."""
        clauses = (
            "a round ends at {}",
            "a match gives each {}",
            "a clash gives the bumper {}",
            "two tails give the bumped player {}",
        )
        changed = [
            clause.format(counted(value, "point"))
            for clause, value, published in zip(clauses, self, PUBLISHED, strict=True)
            if value != published
        ]
        return f"Faspeel is played under house rules: {joined(changed)}." if changed else ""


PUBLISHED = HouseRules(target=10, match_points=2, clash_points=1, tails_points=3)
