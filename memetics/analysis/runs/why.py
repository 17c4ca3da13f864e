"""Why a run turns: each meme is knocked out, on paired seeds, until its part in each turn is clear."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.report import Cited, Report
from memetics.analysis.runs.causes import (
    OPEN_VERDICTS,
    SEEDS_FOR_RECURRENCE,
    Case,
    KnockOuts,
    cases_in,
    find_on_other_seeds,
    possible_claims,
)
from memetics.analysis.runs.invented import RELATIVES, rules_in_words, rules_of
from memetics.analysis.runs.reruns import COMPARED, FIRST_SEEDS, MOST_RUNS, Answer, Reruns
from memetics.analysis.runs.turns import spreading
from memetics.analysis.runs.wording import in_quotes, measure_in_words
from memetics.core.errors import unknown
from memetics.core.inputs import whole
from memetics.core.phrases import capital, counted
from memetics.core.progress import Progress
from memetics.dynamics.measures import Column
from memetics.records.claim_words import quantity_in_words
from memetics.records.claims import Claim, read_claim
from memetics.records.inventions import TAKES_HOLD
from memetics.records.queries import audiences, headlines, measured
from memetics.records.record import Record
from memetics.records.side_measures import audience_behind
from memetics.records.wording import caveats, printable, setting
from memetics.runs.resolve import record_for
from memetics.runs.without_memes import edits_rules, has_room_to_bar, held_at_start, knocked_out, planted

USUAL_RUNS = 250
_MOST_INVENTED = 4  # that are knocked out, of those that spread in a turn

# Each verdict, and how it is told. `values.turns` lists the memes under these keys.
_VERDICTS = {
    "needs": "The {turn} needs {memes}: without {it}, less than half of it is left.",
    "may_need": "{Memes} added to the {turn}, but these runs cannot tell whether it needs {it}.",
    "added_to_by": "{Memes} added to the {turn}, but most of it comes without {it}.",
    "softened_by": "{Memes} {softened} the {turn}: without {it}, it goes further.",
    "came_along": "{Memes} spread meanwhile, but the {turn} comes without {it}. "
    "As far as these tests can tell, {they} only came along.",
    "not_needed": "The {turn} also comes without {memes}.",
    "changed_before": "Without {memes} the {turn} starts from another level, so {they} cannot be judged.",
    "cannot_tell": "These runs cannot tell whether the {turn} needs {memes}.",
}
_CITED = ("needs", "may_need", "added_to_by", "softened_by", "came_along")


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
        else whole("most_runs", most_runs, 2 * SEEDS_FOR_RECURRENCE, MOST_RUNS)
    )
    record = record_for(run, allow_large)
    base, columns = record.parameters, _columns(record, measure)
    cases = [case for column in columns for case in cases_in(record, column)]
    claims = {claim for case in cases for claim in possible_claims(case)}
    invented = _invented_to_test(record, cases)
    claims |= {peak for meme in invented if edits_rules(base) for peak in _peaks(record, meme)}
    reruns = Reruns(base, claims, limit, progress, [column.name for column in columns])
    sides = {meme: knocked_out(base, meme) for meme in (*_memes_that_appear(record), *invented)}
    if cases:
        least = SEEDS_FOR_RECURRENCE + FIRST_SEEDS * sum(side is not None for side in sides.values())
        reruns.check_cost([base], allow_large, None if most_runs else least)
        reruns.extend([base], SEEDS_FOR_RECURRENCE)
    for case in cases:
        find_on_other_seeds(case, reruns)
    trial = KnockOuts(reruns, [case for case in cases if case.end], sides)
    return _report(record, columns, cases, trial, [meme for meme, side in sides.items() if side is None])


def _columns(record: Record, measure: str | None) -> list[Column]:
    games = record.parameters.games
    if measure is None:
        return [column for game in games for column in headlines(record, game)[:1]]
    shares = {column.name: column for game in games for column in measured(record, game) if column.is_share}
    if (name := str(measure).strip().lower()) not in shares:
        raise unknown("measure", measure, shares, "among the shares of this run")
    return [shares[name]]


def _memes_that_appear(record: Record) -> list[str]:
    """The listed ones."""
    highest = record.meme_rows[0].groupby("meme", observed=True, sort=False)["share"].max()
    listed = {meme for game in record.parameters.games for meme in game.listed.places}
    return [meme for meme in highest.index[highest > 0] if meme in listed]


def _invented_to_test(record: Record, cases: list[Case]) -> list[str]:
    """Those that are put into the run by name, and the first that spread in each turn, then the second."""
    base = record.parameters
    if edits_rules(base) and not has_room_to_bar(base):
        return []
    spread = [rules_of(record, _spread_in(record, case)) for case in cases]
    given = rules_of(record, [*held_at_start(base), *planted(base)])
    others = dict.fromkeys(
        meme for rank in zip_longest(*spread) for meme in rank if meme and meme not in given
    )
    return [*given, *list(others)[:_MOST_INVENTED]]


def _spread_in(record: Record, case: Case) -> list[str]:
    game, audience = case.column.game, audience_behind(case.column)
    return spreading(record, game, *case.turn.steps, audience) if game else []


def _peaks(record: Record, meme: str) -> list[Claim]:
    return [read_claim(f"{meme}/{audience}@peak") for audience in audiences(record)]


def _times_taken_hold(record: Record, trial: KnockOuts) -> dict[str, int]:
    """For each invented meme that was tested, on how many of the first other seeds it takes hold."""
    base, values = record.parameters, trial.reruns.values
    peaks = {
        meme: np.max([values(base, claim, SEEDS_FOR_RECURRENCE) for claim in _peaks(record, meme)], axis=0)
        for meme in rules_of(record, trial.sides)
        if edits_rules(base)
    }
    return {meme: int((each.round(12) >= TAKES_HOLD).sum()) for meme, each in peaks.items()}


def _of_invention(record: Record, trial: KnockOuts, times: dict[str, int]) -> Iterator[str]:
    """What the experiment can and cannot say, in a run with invented memes."""
    rules = rules_of(record, trial.sides)
    for meme in rules:
        yield from rules_in_words(record, [meme])
        if meme in times:
            yield f"“{meme}” takes hold on {times[meme]} of {SEEDS_FOR_RECURRENCE} other seeds."
    if trial.sides and edits_rules(record.parameters):
        yield f"{RELATIVES} So a meme that is not needed may still have played a part in this run."
    if trial.cases and (left := sum(each.name not in rules for each in record.invented)):
        yield f"Of the invented memes that took hold, {left:,} {'was' if left == 1 else 'were'} not tested."


def _report(
    record: Record, columns: list[Column], cases: list[Case], trial: KnockOuts, untested: list[str]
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
    times = _times_taken_hold(record, trial)
    sentences += _of_invention(record, trial, times)
    if any(turn[verdict] for turn in turns for verdict in OPEN_VERDICTS):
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
        {
            "turns": turns,
            "runs": trial.reruns.runs,
            "untested": untested,
            "confidence": trial.confidence,
            "invented": rules_of(record, trial.sides),
            "takes_hold_on": times,
        },
        token=record.token,
        citations=tuple(citations),
    )


def _verdicts(record: Record, case: Case, trial: KnockOuts) -> dict[str, list[str]]:
    """The memes under each verdict, strongest first."""
    found: dict[str, list[str]] = {verdict: [] for verdict in _VERDICTS}
    if case.end and case.column.game:
        # Where a near relative can be invented in its place, no meme is known to have only come along.
        spread = [] if edits_rules(record.parameters) else _spread_in(record, case)
        strength = {meme: abs(trial.effect(case, meme, seeds).mean) for meme, seeds in trial.seeds.items()}
        for meme in sorted(strength, key=lambda meme: -strength[meme]):
            verdict = trial.verdict(case, meme, trial.seeds[meme])
            found["came_along" if verdict == "not_needed" and meme in spread else verdict].append(meme)
    return found


def _opening(record: Record, case: Case) -> str:
    first, last = case.turn.steps
    moved = f"{capital(measure_in_words(record, case.column))} {'rose' if case.sign > 0 else 'fell'}"
    recurs = f"{case.recurrences} of {SEEDS_FOR_RECURRENCE} other seeds"
    if case.end:
        return f"{moved} from step {first} to step {last}, as it does at some point on {recurs}."
    return (
        f"{moved} from step {first} to step {last}, but other seeds do not clearly do the same. So it "
        "may be this seed's luck, and no cause is named."
    )


def _findings(
    case: Case, found: dict[str, list[str]], answers: dict[str, Answer]
) -> Iterator[tuple[str, list[Cited]]]:
    turn = case.turn.direction
    if answers and not any(found[verdict] for verdict in ("needs", *OPEN_VERDICTS)):
        yield f"The {turn} needs none of the tested memes by itself.", []
    for verdict, memes in found.items():
        if memes:
            words = _VERDICTS[verdict].format(
                turn=turn,
                memes=in_quotes(
                    memes, "or" if verdict in ("not_needed", "changed_before", "cannot_tell") else "and"
                ),
                Memes=in_quotes(memes),
                it=in_quotes(memes) if len(memes) == 1 else "any one of them",
                they="it" if len(memes) == 1 else "they",
                softened="held back" if case.sign > 0 else "softened",
            )
            yield words, [answers[meme].cited for meme in memes if verdict in _CITED]


def _turn_as_data(record: Record, case: Case, trial: KnockOuts) -> dict[str, Any]:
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


def _caption(record: Record, trial: KnockOuts, untested: list[str]) -> Iterator[str]:
    base = record.parameters
    yield f"This speaks only of runs with the same settings as this one ({setting(record)})."
    if trial.sides:
        yield (
            f"It knocked out {counted(len(trial.sides), 'meme')}, one at a time, on paired seeds, in "
            f"{counted(trial.reruns.runs, 'run')}. The verdicts rest on {trial.confidence:.2%} intervals, "
            "which allow for testing many memes and for adding seeds. Memes that can stand in for each "
            "other are each found not to be needed."
        )
    yield from rules_in_words(record, trial.sides)
    if trial.sides and edits_rules(base):
        yield RELATIVES
    if given := [meme for meme in trial.sides if meme in held_at_start(base) or meme in planted(base)]:
        yield (
            f"Without {in_quotes(given, 'or')}, those who would start with it or have it planted get another "
            "meme of its locus."
        )
    if trial.cases and base.events:
        yield "Its events happen in every rerun, and were not tested as causes."
    if trial.cases and untested:
        yield f"Not tested, since everyone starts with them or they have no rival: {in_quotes(untested)}."
