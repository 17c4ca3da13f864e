"""The experiment behind `why`: how a turn is found on other seeds, and each meme's verdict in it."""

from dataclasses import dataclass

import numpy as np

from memetics.analysis.runs.phases import SMALLEST_TURN, Phase
from memetics.analysis.runs.reruns import FIRST_SEEDS, Answer, Reruns
from memetics.analysis.runs.turns import Turn, find_turns
from memetics.dynamics.measures import Column
from memetics.parameters.schema import Parameters
from memetics.records.claims import Claim
from memetics.records.record import Record
from memetics.records.side_measures import is_of_sides
from memetics.sweeps.intervals import CONFIDENCE, Estimate, estimate

SEEDS_FOR_RECURRENCE = 2 * FIRST_SEEDS
_NEEDED = 1 / 2  # a turn needs a meme if more than this part of it goes when the meme does
_SLIGHT = 1 / 4  # no more seeds are spent on a meme that is known to change less than this part of it
OPEN_VERDICTS = ("may_need", "cannot_tell")  # the verdicts that more seeds may change


@dataclass(eq=False)
class Case:
    """A turn, and the two claims that find it in any run: where the measure starts, and where it gets."""

    column: Column
    turn: Turn
    earlier: list["Case"]  # the turns that lead up to it, on other seeds too
    later: tuple[Turn, ...] = ()
    origin: Phase | None = None  # the run's first phase, if this is the turn that goes furthest from there
    recurrences: int = 0
    start: Claim | None = None  # None if other seeds do not turn like this
    end: Claim | None = None

    @property
    def sign(self) -> int:
        return 1 if self.turn.direction == "rise" else -1

    @property
    def lasts(self) -> bool:
        """Whether no later turn undoes half of it."""
        halfway = (self.turn.before.level + self.turn.after.level) / 2
        return all(self.sign * (turn.after.level - halfway) > 0 for turn in self.later)


def cases_in(record: Record, column: Column) -> list[Case]:
    """One for each turn of a measure."""
    turns, cases = find_turns(record.steps[column.name].to_numpy(float), is_of_sides(column)), list[Case]()
    for place, turn in enumerate(turns):
        cases.append(Case(column, turn, cases.copy(), tuple(turns[place + 1 :])))
    if not cases:
        return cases
    main = max(cases[::2], key=lambda case: case.sign * case.turn.after.level)
    if main is cases[0] or not any(event.step for event in record.parameters.events):
        # Lesser turns come and go by chance, so the main turn, and the lasting turn back, are taken alone.
        main.earlier, main.origin = [], turns[0].before
        if back := next((case for case in cases[cases.index(main) + 1 :: 2] if case.lasts), None):
            back.earlier = [main]
    return cases


def possible_claims(case: Case) -> tuple[Claim, Claim, Claim, Claim]:
    """The means of the phases before and after, the extreme, and the mean of the last tenth."""
    name, before, after = case.column.name, case.origin or case.turn.before, case.turn.after
    return (
        Claim(name, "mean", before.first, before.last),
        Claim(name, "mean", after.first, after.last),
        Claim(name, "peak" if case.sign > 0 else "low"),
        Claim(name, "late"),
    )


def find_on_other_seeds(case: Case, reruns: Reruns) -> None:
    """Other seeds turn at other steps, so where it can, a turn is measured with no regard to its steps."""
    outcomes, place = reruns.outcomes[reruns.base], len(case.earlier)
    name, of_sides = case.column.name, is_of_sides(case.column)
    stories = [find_turns((outcome.series or {})[name], of_sides) for outcome in outcomes]
    alike = [turns for turns in stories if turns[place:] and turns[place].direction == case.turn.direction]
    case.recurrences = len(alike)
    if 2 * len(alike) < len(stories):
        return

    before, after, extreme, late = possible_claims(case)
    others_turn_back = 2 * sum(len(turns) > place + 1 for turns in alike) >= len(stories)
    # A step has so few boards that luck alone takes their measures to the ends of the scale.
    by_extreme = case.origin and (others_turn_back or not case.lasts) and not is_of_sides(case.column)
    end = extreme if by_extreme else late if case.lasts else after
    last_end = case.earlier[-1].end if case.earlier else None
    start = last_end if last_end and last_end != late else before
    origins = reruns.values(reruns.base, start)
    if start.statistic in ("low", "peak"):  # noise alone leaves an extreme, so the furthest phase is taken
        furthest = min if case.sign > 0 else max
        origins = np.array(
            [furthest((turn.after.level for turn in turns), default=np.nan) for turns in stories]
        )
    if estimate(case.sign * (reruns.values(reruns.base, end) - origins)).ci_low > SMALLEST_TURN / 2:
        case.start, case.end = start, end


class KnockOuts:
    """The experiment: each meme's verdict in each turn that recurs."""

    def __init__(self, reruns: Reruns, cases: list[Case], sides: dict[str, Parameters | None]) -> None:
        self.reruns, self.cases = reruns, cases
        self.sides = {meme: side for meme, side in sides.items() if side is not None and cases}
        # Bonferroni's rule, so that all verdicts together are as sure as one 95% interval.
        self.confidence = 1 - (1 - CONFIDENCE) / max(len(self.sides) * len(cases) * reruns.most_looks, 1)
        pairs = {meme: (reruns.base, side) for meme, side in self.sides.items()}
        self.seeds = reruns.until_settled(pairs, self._is_settled, self._has_verdicts)

    def verdict(self, case: Case, meme: str, seeds: int) -> str:
        if any(self.verdict(earlier, meme, seeds) == "needs" for earlier in case.earlier):
            return "changed_before"
        verdict = self._by_level(case, meme, seeds)
        if case.earlier and verdict != "cannot_tell":
            # The measure may end elsewhere only because it starts elsewhere. So the turn's size must agree.
            usual, left = (case.sign * self.size(case, side, seeds) for side in (None, self.sides[meme]))
            agrees = {"softened_by": left > usual, "not_needed": left > _NEEDED * usual}
            if not agrees.get(verdict, left < usual):
                return "changed_before"
        return verdict

    def _by_level(self, case: Case, meme: str, seeds: int) -> str:
        effect, beyond_half = (self.effect(case, meme, seeds, less) for less in (0, _NEEDED))
        if effect.ci_low > 0 and beyond_half.ci_low > 0:
            return "needs"
        if effect.ci_high < 0:
            return "softened_by"
        if beyond_half.ci_high < 0:
            return "added_to_by" if effect.ci_low > 0 else "not_needed"
        return "may_need" if effect.ci_low > 0 else "cannot_tell"

    def effect(self, case: Case, meme: str, seeds: int, less: float = 0) -> Estimate:
        """How much further the measure goes with the meme than without it, less a part of the turn."""
        assert case.start and case.end
        values, base = self.reruns.values, self.reruns.base
        start, end = values(base, case.start, seeds), values(base, case.end, seeds)
        further = end - values(self.sides[meme], case.end, seeds) - (less * (end - start) if less else 0)
        return estimate(case.sign * further, confidence=self.confidence)

    def size(self, case: Case, side: Parameters | None = None, seeds: int | None = None) -> float:
        """The turn's mean size on the other seeds, with its sign, by default with all the memes."""
        assert case.start and case.end
        start, end = (
            self.reruns.values(side or self.reruns.base, claim, seeds) for claim in (case.start, case.end)
        )
        return estimate(end - start).mean

    def answer(self, case: Case, meme: str) -> Answer:
        assert case.end
        return self.reruns.answer([self.reruns.base, self.sides[meme]], case.end, self.seeds[meme])

    def _has_verdicts(self, meme: str, seeds: int) -> bool:
        return not any(self.verdict(case, meme, seeds) in OPEN_VERDICTS for case in self.cases)

    def _is_settled(self, meme: str, seeds: int) -> bool:
        def is_clear(case: Case) -> bool:
            if (verdict := self.verdict(case, meme, seeds)) != "not_needed":
                return verdict not in OPEN_VERDICTS
            above, below = (self.effect(case, meme, seeds, less) for less in (_SLIGHT, -_SLIGHT))
            return above.ci_high < 0 < below.ci_low

        return all(map(is_clear, self.cases))
