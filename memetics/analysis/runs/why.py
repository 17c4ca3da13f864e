"""Why a run turns: each meme is knocked out, on paired seeds, until its part in each turn is clear."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from memetics.analysis.report import Cited, Report
from memetics.analysis.runs.phases import SMALLEST_TURN
from memetics.analysis.runs.reruns import COMPARED, FIRST_SEEDS, MOST_RUNS, Answer, Reruns
from memetics.analysis.runs.sources import in_quotes, measure_in_words
from memetics.analysis.runs.turns import Turn, find_turns, spreading
from memetics.analysis.runs.without_memes import knocked_out
from memetics.core.errors import unknown
from memetics.core.inputs import whole
from memetics.core.phrases import capital, counted
from memetics.dynamics.measures import Column
from memetics.engines.simulation import Progress
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import quantity_in_words
from memetics.records.claims import Claim
from memetics.records.queries import headlines, measured
from memetics.records.record import Record
from memetics.records.wording import caveats, printable, setting
from memetics.runs.resolve import record_for
from memetics.sweeps.intervals import CONFIDENCE, Estimate, estimate

USUAL_RUNS = 250
_SEEDS_FOR_RECURRENCE = 2 * FIRST_SEEDS
_NEEDED = 1 / 2  # a turn needs a meme if more than this part of it goes when the meme does
_SLIGHT = 1 / 4  # no more seeds are spent on a meme that is known to change less than this part of it

# Each verdict, and how it is told. `values.turns` lists the memes under these keys.
_VERDICTS = {
    "needs": "The {turn} needs {memes}: without {it}, less than half of it is left.",
    "may_need": "{Memes} added to the {turn}, but these runs cannot tell whether it needs {it}.",
    "added_to_by": "{Memes} added to the {turn}, but most of it comes without {it}.",
    "softened_by": "{Memes} {softened} the {turn}: without {it}, it goes further.",
    "came_along": "{Memes} spread meanwhile, but only came along: the {turn} comes without {it}.",
    "not_needed": "The {turn} also comes without {memes}.",
    "needed_before": "Without {memes} there is little to turn back from, so {it} cannot be judged here.",
    "cannot_tell": "These runs cannot tell whether the {turn} needs {memes}.",
}
_OPEN = ("may_need", "cannot_tell")
_CITED = ("needs", "may_need", "added_to_by", "softened_by", "came_along")


@dataclass(eq=False)
class _Case:
    """A turn, and the two claims that find it in any run: where the measure starts, and where it gets."""

    column: Column
    turn: Turn
    earlier: list["_Case"]
    recurrences: int = 0
    start: Claim | None = None  # None if most other seeds do not turn like this
    end: Claim | None = None

    @property
    def sign(self) -> int:
        return 1 if self.turn.direction == "rise" else -1


def why(
    run: Any,
    measure: str | None = None,
    *,
    most_runs: int | None = None,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """For each turn of a run's story, which memes it needs, which only came along, and which softened it.

    `measure` is the one whose turns are explained, by default that of the story. Seeds are added until each
    meme's part is clear, or `most_runs` runs have been made: by default 250, or fewer of a large run.
    """
    limit = (
        USUAL_RUNS
        if most_runs is None
        else whole("most_runs", most_runs, 2 * _SEEDS_FOR_RECURRENCE, MOST_RUNS)
    )
    record = record_for(run, allow_large)
    base, columns = record.parameters, _columns(record, measure)
    cases = [case for column in columns for case in _cases(record, column)]
    claims = {claim for case in cases for claim in _possible_claims(case)}
    reruns = Reruns(base, claims, limit, progress, [column.name for column in columns])
    sides = {meme: knocked_out(base, meme) for meme in _memes_that_appear(record)}
    if cases:
        least = _SEEDS_FOR_RECURRENCE + FIRST_SEEDS * sum(side is not None for side in sides.values())
        reruns.check_cost([base], allow_large, None if most_runs else least)
        reruns.extend([base], _SEEDS_FOR_RECURRENCE)
    for case in cases:
        _find_on_other_seeds(case, [other.turn for other in cases if case in other.earlier], reruns)
    trial = _KnockOuts(reruns, [case for case in cases if case.end], sides)
    return _report(record, columns, cases, trial, [meme for meme, side in sides.items() if side is None])


def _columns(record: Record, measure: str | None) -> list[Column]:
    games = record.parameters.games
    if measure is None:
        return [column for game in games for column in headlines(record, game)[:1]]
    shares = {column.name: column for game in games for column in measured(record, game) if column.is_share}
    if (name := str(measure).strip().lower()) not in shares:
        raise unknown("measure", measure, shares, "among the shares of this run")
    return [shares[name]]


def _cases(record: Record, column: Column) -> list[_Case]:
    cases: list[_Case] = []
    for turn in find_turns(record.steps[column.name].to_numpy(float)):
        cases.append(_Case(column, turn, cases.copy()))
    return cases


def _memes_that_appear(record: Record) -> list[str]:
    highest = record.memes.groupby("meme", observed=True, sort=False)["share"].max()
    return list(highest.index[highest > 0])


def _possible_claims(case: _Case) -> tuple[Claim, Claim, Claim, Claim]:
    """The means of the phases before and after, the extreme, and the mean of the last tenth."""
    name, (before, after) = case.column.name, case.turn
    return (
        Claim(name, "mean", before.first, before.last),
        Claim(name, "mean", after.first, after.last),
        Claim(name, "peak" if case.sign > 0 else "low"),
        Claim(name, "late"),
    )


def _find_on_other_seeds(case: _Case, later: list[Turn], reruns: Reruns) -> None:
    """Other seeds turn at other steps, so where it can, a turn is measured with no regard to its steps."""
    outcomes, place = reruns.outcomes[reruns.base], len(case.earlier)
    stories = [find_turns((outcome.series or {})[case.column.name]) for outcome in outcomes]
    alike = [turns for turns in stories if turns[place:] and turns[place].direction == case.turn.direction]
    case.recurrences = len(alike)
    if 2 * len(alike) < len(stories):
        return

    before, after, extreme, late = _possible_claims(case)
    level, halfway = case.turn.after.level, (case.turn.before.level + case.turn.after.level) / 2
    lasts = all(case.sign * (turn.after.level - halfway) > 0 for turn in later)
    goes_furthest = all(case.sign * (turn.after.level - level) < SMALLEST_TURN for turn in later)
    others_turn_back = 2 * sum(len(turns) > place + 1 for turns in alike) >= len(stories)
    ends = [late if lasts else after]
    if not case.earlier and goes_furthest and (others_turn_back or not lasts):
        ends = [extreme]
    elif not (case.earlier or reruns.base.events):
        ends.append(extreme)  # in a small society, turns of one kind come at any time
    last_end = case.earlier[-1].end if case.earlier else None
    start = last_end if last_end and last_end != late else before
    for end in ends:
        sizes = case.sign * (reruns.values(reruns.base, end) - reruns.values(reruns.base, start))
        if estimate(sizes).ci_low > SMALLEST_TURN / 2:
            case.start, case.end = start, end
            return


class _KnockOuts:
    """The experiment: each meme's verdict in each turn that recurs."""

    def __init__(self, reruns: Reruns, cases: list[_Case], sides: dict[str, Parameters | None]) -> None:
        self.reruns, self.cases = reruns, cases
        self.sides = {meme: side for meme, side in sides.items() if side is not None and cases}
        # Bonferroni's rule, so that all verdicts together are as sure as one 95% interval.
        self.confidence = 1 - (1 - CONFIDENCE) / max(len(self.sides) * len(cases) * reruns.most_looks, 1)
        pairs = {meme: (reruns.base, side) for meme, side in self.sides.items()}
        self.seeds = reruns.until_settled(pairs, self._is_settled, self._has_verdicts)

    def verdict(self, case: _Case, meme: str, seeds: int) -> str:
        if any(self.verdict(earlier, meme, seeds) == "needs" for earlier in case.earlier):
            return "needed_before"
        effect, beyond_half = (self.effect(case, meme, seeds, less) for less in (0, _NEEDED))
        if effect.ci_low > 0 and beyond_half.ci_low > 0:
            return "needs"
        if effect.ci_high < 0:
            return "softened_by"
        if beyond_half.ci_high < 0:
            return "added_to_by" if effect.ci_low > 0 else "not_needed"
        return "may_need" if effect.ci_low > 0 else "cannot_tell"

    def effect(self, case: _Case, meme: str, seeds: int, less: float = 0) -> Estimate:
        """How much further the measure goes with the meme than without it, less a part of the turn."""
        assert case.start and case.end
        values, base = self.reruns.values, self.reruns.base
        start, end = values(base, case.start, seeds), values(base, case.end, seeds)
        further = end - values(self.sides[meme], case.end, seeds) - (less * (end - start) if less else 0)
        return estimate(case.sign * further, confidence=self.confidence)

    def size(self, case: _Case) -> float:
        """The turn's mean size on the other seeds, with its sign."""
        assert case.start and case.end
        start, end = (self.reruns.values(self.reruns.base, claim) for claim in (case.start, case.end))
        return estimate(end - start).mean

    def answer(self, case: _Case, meme: str) -> Answer:
        assert case.end
        return self.reruns.answer([self.reruns.base, self.sides[meme]], case.end, self.seeds[meme])

    def _has_verdicts(self, meme: str, seeds: int) -> bool:
        return not any(self.verdict(case, meme, seeds) in _OPEN for case in self.cases)

    def _is_settled(self, meme: str, seeds: int) -> bool:
        def is_clear(case: _Case) -> bool:
            if (verdict := self.verdict(case, meme, seeds)) != "not_needed":
                return verdict not in _OPEN
            above, below = (self.effect(case, meme, seeds, less) for less in (_SLIGHT, -_SLIGHT))
            return above.ci_high < 0 < below.ci_low

        return all(map(is_clear, self.cases))


def _report(
    record: Record, columns: list[Column], cases: list[_Case], trial: _KnockOuts, untested: list[str]
) -> Report:
    sentences, citations, rows, turns = list[str](), list[Cited](), [], []
    for column in columns:
        if not any(case.column is column for case in cases):
            words = measure_in_words(record, column)
            sentences.append(
                f"{capital(words)} takes no clear turn in this run, so there is none to explain."
            )
    for number, case in enumerate(cases, 1):
        found = _verdicts(record, case, trial)
        answers = {meme: trial.answer(case, meme) for memes in found.values() for meme in memes}
        sentences.append(_opening(record, case))
        for words, cited in _findings(case, found, answers):
            sentences += [words, *(each.sentence for each in cited)]
            citations += cited
        for verdict, memes in found.items():
            for meme in memes:
                effect = trial.effect(case, meme, trial.seeds[meme])
                strict = sorted(-case.sign * end for end in (effect.ci_low, effect.ci_high))
                answer, seeds = answers[meme], trial.seeds[meme]
                rows.append((number, meme, verdict, seeds, *answer.numbers, *strict, answer.cited.token))
        turns.append(_turn_as_data(record, case, trial) | found)
    if any(turn[verdict] for turn in turns for verdict in _OPEN):
        sentences.append(f"The limit was {trial.reruns.most_runs:,} runs. More may settle what is left.")
    table = pd.DataFrame(
        rows, columns=["turn", "meme", "verdict", "seeds", *COMPARED, "strict_low", "strict_high", "token"]
    )
    return Report(
        "why",
        "Why the run turns",
        " ".join([*_caption(record, trial, untested), *caveats(record)]),
        tuple(map(printable, sentences or ["Nothing is measured in this run."])),
        {"memes": table.drop(columns="token"), "tokens": table[["turn", "meme", "token"]]},
        {"turns": turns, "runs": trial.reruns.runs, "untested": untested, "confidence": trial.confidence},
        token=record.token,
        citations=tuple(citations),
    )


def _verdicts(record: Record, case: _Case, trial: _KnockOuts) -> dict[str, list[str]]:
    """The memes under each verdict, strongest first."""
    found: dict[str, list[str]] = {verdict: [] for verdict in _VERDICTS}
    if case.end and case.column.game:
        spread = spreading(record, case.column.game, *case.turn.steps)
        strength = {meme: abs(trial.effect(case, meme, seeds).mean) for meme, seeds in trial.seeds.items()}
        for meme in sorted(strength, key=lambda meme: -strength[meme]):
            verdict = trial.verdict(case, meme, trial.seeds[meme])
            found["came_along" if verdict == "not_needed" and meme in spread else verdict].append(meme)
    return found


def _opening(record: Record, case: _Case) -> str:
    first, last = case.turn.steps
    moved = f"{capital(measure_in_words(record, case.column))} {'rose' if case.sign > 0 else 'fell'}"
    recurs = f"{case.recurrences} of {_SEEDS_FOR_RECURRENCE} other seeds"
    if case.end:
        return f"{moved} from step {first} to step {last}, as it does at some point on {recurs}."
    return (
        f"{moved} from step {first} to step {last}, but other seeds do not clearly do the same. So it "
        "may be this seed's luck, and no cause is named."
    )


def _findings(
    case: _Case, found: dict[str, list[str]], answers: dict[str, Answer]
) -> Iterator[tuple[str, list[Cited]]]:
    turn = case.turn.direction
    if answers and not any(found[verdict] for verdict in ("needs", *_OPEN)):
        yield f"The {turn} needs none of the tested memes by itself.", []
    for verdict, memes in found.items():
        if memes:
            words = _VERDICTS[verdict].format(
                turn=turn,
                memes=in_quotes(
                    memes, "or" if verdict in ("not_needed", "needed_before", "cannot_tell") else "and"
                ),
                Memes=in_quotes(memes),
                it=in_quotes(memes) if len(memes) == 1 else "any one of them",
                softened="held back" if case.sign > 0 else "softened",
            )
            yield words, [answers[meme].cited for meme in memes if verdict in _CITED]


def _turn_as_data(record: Record, case: _Case, trial: _KnockOuts) -> dict[str, Any]:
    games, names = record.parameters.games, record.names
    return {
        "measure": case.column.name,
        "direction": case.turn.direction,
        "first_step": case.turn.steps[0],
        "last_step": case.turn.steps[1],
        "recurrences": case.recurrences,
        "claim": case.end and str(case.end),
        "quantity": case.end and printable(quantity_in_words(case.end, games, names)),
        "size": trial.size(case) if case.end else math.nan,
    }


def _caption(record: Record, trial: _KnockOuts, untested: list[str]) -> Iterator[str]:
    yield f"This speaks only of runs with the same settings as this one ({setting(record)})."
    if trial.sides:
        yield (
            f"It knocked out {counted(len(trial.sides), 'meme')}, one at a time, on paired seeds, in "
            f"{counted(trial.reruns.runs, 'run')}. The verdicts rest on {trial.confidence:.2%} intervals, "
            "which allow for testing many memes and for adding seeds. Memes that can stand in for each "
            "other are each found not to be needed."
        )
    if trial.cases and record.parameters.events:
        yield "Its events happen in every rerun, and were not tested as causes."
    if trial.cases and untested:
        yield f"Not tested, since everyone starts with them or they have no rival: {in_quotes(untested)}."
