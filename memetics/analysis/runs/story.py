"""A run's story. Every number in a sentence comes from a claim, and the sentence's token carries them all.

The sentences say what changed together, in words that `verify` can read. They never say why: see why.py.
"""

from itertools import pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd

from memetics.analysis.report import Cited, Report
from memetics.analysis.runs.invented import rules_of
from memetics.analysis.runs.phases import SMALLEST_TURN, Phase, find_phases
from memetics.analysis.runs.turns import Turn, spreading
from memetics.analysis.runs.wording import measure_in_words, measure_without_gloss, towards
from memetics.core.phrases import capital, first_few
from memetics.dynamics.measures import Column
from memetics.games.interface import Game
from memetics.games.loci import OTHER
from memetics.parameters.tokens import write_token
from memetics.records.claim_words import quantity_in_words, subject_in_words
from memetics.records.claims import Claim, evaluate, settle
from memetics.records.numbers import in_hundredths
from memetics.records.queries import headlines, measured, side_columns
from memetics.records.record import Record
from memetics.records.side_measures import audience_behind, is_of_sides
from memetics.records.variant_words import invented_rules
from memetics.records.wording import caveats, event_in_words, printable, setting, title
from memetics.runs.resolve import record_for

_NO_CAUSE = "What spread during a turn need not have caused it: the analysis “why” tests that."
_MOST_MEMES = 3  # for one turn


class _Teller:
    """Gives the numbers for a sentence, and then files the sentence with their claims."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.sentences: list[str] = []
        self.told: list[Cited] = []
        self.rows: list[tuple[int, str, float]] = []
        self.quantities: dict[str, str] = {}
        self.rules: dict[str, str] = {}  # of the invented memes that have been named
        self._claims: list[Claim] = []

    def number(self, claim: str, decimals: int | None = None) -> str:
        """A step, or a share as a percentage."""
        self._claims.append(settle(claim, self.record, decimals))
        return in_hundredths(str(self._claims[-1].written))

    def say(self, words: str) -> None:
        record, claims = self.record, list(dict.fromkeys(self._claims))
        self.sentences.append(printable(f"{capital(words)}."))
        if claims:
            token = write_token(record.parameters, record.digest, map(str, claims), record.dynamics)
            self.told.append(Cited(self.sentences[-1], token))
        self.rows += [(len(self.told), str(claim), evaluate(claim, record)) for claim in claims]
        for claim in claims:
            self.quantities[str(claim)] = quantity_in_words(claim, record.parameters.games, record.names)
        self._claims = []
        rules = {name: rule for name, rule in rules_of(record, [words]).items() if name not in self.rules}
        self.sentences += invented_rules(record.parameters.games, rules, plainly=True)
        self.rules |= rules


def story(run: Any, *, allow_large: bool = False) -> Report:
    """A run's phases and turning points in a few sentences, each with a token that `verify` confirms."""
    record = record_for(run, allow_large)
    teller, games = _Teller(record), record.parameters.games
    frozen = _is_frozen(record)
    nothing_happens = frozen and _is_still(record)
    if nothing_happens:
        why = (
            "every agent keeps the memes that it starts with"
            if record.parameters.steps
            else "it takes no steps"
        )
        teller.say(f"nothing happens in this run: {why}")
    elif frozen:
        teller.say("no meme gains or loses any ground from the first step to the last")
    _tell_events(teller)
    shown: list[Column] = []
    phases: list[tuple[str, int, int, float]] = []
    for game in games:
        if not (columns := headlines(record, game)):
            why = "where no measure had an occasion to count" if game.measures else "which has no measures"
            teller.say(f"nothing is measured in {game.title}, {why}")
            continue
        series = record.steps[columns[0].name].to_numpy(float)
        found = (
            [Phase(0, len(series) - 1, float(np.nanmean(series)))]
            if nothing_happens
            else find_phases(series, is_of_sides(columns[0]))
        )
        if len(found) > 1:
            _tell_phases(teller, game, columns[0], found)
        else:
            _tell_level(teller, game, columns[0])
        if not nothing_happens:
            _tell_inventions(teller, game)
            _tell_ending(teller, game, columns)
        shown += columns
        phases += [(columns[0].name, *phase) for phase in found]
    own_code = [
        "The run used someone's own code, so its tokens cannot be checked."
    ] * record.parameters.own_code
    about = f"A run of {setting(record)}. A phase is a stretch of steps around one level. {_NO_CAUSE}"
    return Report(
        "story",
        title(record),
        " ".join([about, *caveats(record), *own_code]),
        tuple(teller.sentences),
        {
            "claims": pd.DataFrame(teller.rows, columns=["sentence", "claim", "value"]),
            "phases": pd.DataFrame(phases, columns=["measure", "first_step", "last_step", "mean"]),
            "steps": record.steps[["step", *(column.name for column in shown)]].copy(),
        },
        {
            "nothing_happens": nothing_happens,
            "labels": {column.name: measure_in_words(record, column) for column in shown},
            "quantities": teller.quantities,
            "invented": teller.rules,
            "events": sorted({event.step for event in record.parameters.events}),
        },
        token=record.token,
        citations=tuple(teller.told),
    )


def _is_frozen(record: Record) -> bool:
    """Whether no meme's share ever changes."""
    shares = record.memes.groupby(["game", "society", "audience", "locus", "meme"], observed=True)["share"]
    if (shares.max() > shares.min()).any() or (shares.size() < len(record.steps)).any():
        return False
    # The invented memes that are counted together may have changed places.
    return not record.memes["share"][record.memes["meme"] == OTHER].any() or _is_still(record)


def _is_still(record: Record) -> bool:
    first, *later = record.snapshots
    changes = len(record.moves) or any(event.step for event in record.parameters.events)
    return not changes and all(np.array_equal(first.memes, snapshot.memes) for snapshot in later)


def _when(first: int, last: int) -> tuple[str, str]:
    """A window as a claim writes it, and as a sentence does."""
    return (
        (f"{first}", f"at step {first}")
        if first == last
        else (f"{first}-{last}", f"over steps {first} to {last}")
    )


def _was(teller: _Teller, name: str, first: int, last: int) -> str:
    when, words = _when(first, last)
    return f"{'was' if first == last else 'averaged'} {teller.number(f'{name}@{when}')} {words}"


def _tell_events(teller: _Teller) -> None:
    if events := teller.record.parameters.events:
        names, games = teller.record.names, teller.record.parameters.games
        told = (f"{event_in_words(event, names, games)} at step {event.step}" for event in events)
        teller.say(f"the run was steered from outside: {first_few(told)}")


def _moved(teller: _Teller, name: str, first: int, last: int, decimals: int | None = None) -> str:
    """Such as "fell from 91% at step 25 to 40% at step 96"."""
    claims = [f"{name}@{step}" for step in (first, last)]
    old, new = (evaluate(claim, teller.record) for claim in claims)
    start, end = (teller.number(claim, decimals) for claim in claims)
    return f"{'fell' if new < old else 'rose'} from {start} at step {first} to {end} at step {last}"


def _tell_phases(teller: _Teller, game: Game, column: Column, phases: list[Phase]) -> None:
    record = teller.record
    teller.say(f"at first, {measure_in_words(record, column)} {_was(teller, column.name, *phases[0][:2])}")
    name = measure_without_gloss(record, column)
    for turn in starmap(Turn, pairwise(phases)):
        old, new = record.steps[column.name].iloc[list(turn.steps)]
        if is_of_sides(column):  # a step has so few boards that its own share is mostly luck
            teller.say(f"then {name} {_was(teller, column.name, turn.after.first, turn.after.last)}")
            _tell_spread(teller, game, column, *turn.steps)
            continue
        if (new - old) * (turn.after.level - turn.before.level) > 0:  # a single step may be empty, or stray
            teller.say(f"then {name} {_moved(teller, column.name, *turn.steps)}")
            _tell_spread(teller, game, column, *turn.steps)
        if turn.after.first < turn.after.last or np.isnan(old + new):
            teller.say(f"then {name} {_was(teller, column.name, turn.after.first, turn.after.last)}")


def _tell_level(teller: _Teller, game: Game, column: Column) -> None:
    record, name = teller.record, column.name
    subject, last = measure_in_words(record, column), record.parameters.steps
    is_level = record.steps[name].max() == record.steps[name].min()
    teller.say(f"{subject} {'never changed' if is_level else 'shows no clear phases'}")
    plain = measure_without_gloss(record, column)
    teller.say(f"{plain} averaged {teller.number(f'{name}@mean')} over the whole run")
    if not is_level and not is_of_sides(column):
        low, peak = (teller.number(f"{name}@{statistic}") for statistic in ("low", "peak"))
        teller.say(f"{plain} bottomed out at {low}; {plain} peaked at {peak}")
    _tell_spread(teller, game, column, 0, last)


def _tell_spread(teller: _Teller, game: Game, column: Column, first: int, last: int) -> None:
    audience = audience_behind(column)
    whom = towards(teller.record, audience)
    for meme in spreading(teller.record, game, first, last, audience)[:_MOST_MEMES]:
        moved = _moved(teller, f"{meme}/{audience}" if whom else meme, first, last, decimals=2)
        teller.say(f"meanwhile, the share of agents with the meme “{meme}”{whom} {moved}")


def _tell_inventions(teller: _Teller, game: Game) -> None:
    """Those with the highest peaks, unless they have been named."""
    invented = (each for each in teller.record.invented if each.game == game.name)
    for each in sorted(invented, key=lambda each: -each.peak)[:_MOST_MEMES]:
        if each.name not in teller.rules:
            whom = towards(teller.record, each.peak_audience)
            subject = f"{each.name}/{each.peak_audience}" if whom else each.name
            peak, step = teller.number(f"{subject}@peak", 2), teller.number(f"{subject}@peak-step")
            teller.say(
                f"the share of agents with the meme “{each.name}”{whom} peaked at {peak} at step {step}"
            )


def _tell_ending(teller: _Teller, game: Game, columns: list[Column]) -> None:
    record = teller.record
    for column in columns[1:]:
        if column.measure == "deception":
            peak = f"{measure_in_words(record, column)} peaked at {teller.number(f'{column.name}@peak')}"
            has_step = record.steps[column.name].max() > 0
            teller.say(f"{peak} at step {teller.number(f'{column.name}@peak-step')}" if has_step else peak)
    late = {column.name: evaluate(f"{column.name}@late", record) for column in measured(record, game)}
    told = columns if is_of_sides(columns[0]) else columns[1:]
    names = [column.name for column in told if not np.isnan(late[column.name])]
    won = (column.name for column in side_columns(record, game) if column.place)
    places = [*won] or [columns[0].name + place for place in ("_a", "_b", "_across")]
    apart = [name for name in places if not np.isnan(late.get(name, np.nan))]
    if apart and np.ptp([late[name] for name in apart]) >= SMALLEST_TURN:
        names += apart
    for name in names:
        subject = subject_in_words(Claim(name, "late"), record.parameters.games, record.names)
        teller.say(f"{subject} averaged {teller.number(f'{name}@late')} over the last tenth of the run")
