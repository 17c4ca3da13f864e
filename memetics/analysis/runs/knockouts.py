"""Immunomemes by experiment: a run is repeated on the same seeds, with a meme in the pool and out of it."""

import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from memetics.analysis.exact.payoffs import words_of
from memetics.analysis.report import Cited, Report
from memetics.citations.evidence.interface import Results
from memetics.citations.evidence.trials import Trial, new_trial
from memetics.core.errors import InputError, unknown
from memetics.core.inputs import whole
from memetics.core.phrases import first_few
from memetics.engines.cost import check_cost, estimate
from memetics.engines.simulation import Progress
from memetics.games.interface import Game
from memetics.parameters.pool import read_pool
from memetics.parameters.schema import Parameters
from memetics.records.claim_words import quantity_in_words
from memetics.records.claims import Claim, check_claim, read_claim
from memetics.records.numbers import write_number
from memetics.records.record import Record
from memetics.records.wording import caveats, printable, setting
from memetics.runs.many_seeds import on_seeds, replicate_seeds
from memetics.runs.resolve import record_for
from memetics.runs.run_cache import RunCache

USUAL_REPLICATES = 10
_MOST_REPLICATES = 10_000
_DECIMALS = 3
# Each column of the table, and the part of a comparison that it holds.
_PARTS = {"with_it": "first:", "without_it": "second:", "difference": "", "low": "lower:", "high": "upper:"}


def knockout(
    run: Any,
    memes: str | Iterable[str] | None = None,
    *,
    claim: str | None = None,
    replicates: int = USUAL_REPLICATES,
    allow_large: bool = False,
    progress: Progress | None = None,
) -> Report:
    """What changes when each meme in turn is taken out of the pool, over pairs of runs that share a seed.

    `claim` is what to measure, such as "bluff@mean" or "cooperation@late"; the usual one is "deception@mean".
    The usual `memes` are all those in the pool that nobody holds at the start.
    """
    replicates = whole("replicates", replicates, 2, _MOST_REPLICATES)
    record = record_for(run, allow_large)
    base = record.parameters
    if base.own_code:
        raise InputError("A run with your own game or meme cannot be cited, so compare it with pool by hand.")
    asked, at_start = _question(claim, base), _held_at_start(record)
    chosen = list(dict.fromkeys(word.lower() for word in words_of(memes)))
    chosen = chosen or [meme for meme in _removable(base) if meme not in at_start]
    if not chosen:
        raise InputError("Every meme of the pool is held at the start. Name the ones to take out.")
    trials = {meme: new_trial([base, without(base, meme)], replicates) for meme in chosen}
    check_cost(estimate(base) * (replicates * (len(chosen) + 1)), "These reruns", allow_large)

    cache, seeds = RunCache(), replicate_seeds(base, replicates)
    sides = [base, *(trial.sides[1] for trial in trials.values())]
    values = on_seeds(sides, seeds, lambda side: cache.outcome(side, [asked]).values[asked], progress)
    pairs = pd.DataFrame(
        [
            (meme, seed, row[0], row[side])
            for side, meme in enumerate(chosen, 1)
            for seed, row in zip(seeds, values, strict=True)
        ],
        columns=["meme", "seed", "with_it", "without_it"],
    )
    pairs["difference"] = pairs.without_it - pairs.with_it
    results = {meme: trial.carry_out(cache, [str(asked)]) for meme, trial in trials.items()}
    quantity = printable(quantity_in_words(asked, base.games, record.names))
    found = pd.DataFrame(
        [(meme, *(results[meme].values[f"{part}{asked}"] for part in _PARTS.values())) for meme in chosen],
        columns=["meme", *_PARTS],
    ).sort_values("difference", ascending=False, kind="stable", ignore_index=True)
    citations = tuple(_cited(meme, trials[meme], results[meme], asked, quantity) for meme in found.meme)
    staying = [meme for meme in chosen if meme in at_start]
    notes = [
        f"Agents who start with {first_few(staying)} can keep and spread it: only mutation to it is gone."
    ]
    return Report(
        "knockout",
        "What changes when a meme is out of the pool",
        " ".join(
            [
                f"Repeats of a run of {setting(record)}, on {replicates} other seeds, with each meme in the "
                "pool and out of it. The intervals are paired t intervals, each for its own meme, so one "
                "in twenty will miss by chance.",
                *notes * bool(staying),
                *caveats(record),
            ]
        ),
        tuple(cited.sentence for cited in citations),
        {"memes": found, "pairs": pairs},
        {"claim": str(asked), "quantity": quantity, "replicates": replicates},
        shown=("memes",),
        citations=citations,
    )


def without(parameters: Parameters, meme: str) -> Parameters:
    """The same run with a meme out of the pool, also where an event sets another pool."""
    games = parameters.games
    if not any(meme in game.places for game in games):
        raise unknown("meme", meme, [name for game in games for name in game.places], "in this run")
    if not any(meme in _pooled(phase.pool, games) for _, phase in parameters.phases()):
        raise InputError(f"{meme} is not in this run's pool, so it cannot be taken out.")

    def smaller(pool: str | None) -> str:
        return f"{pool or ''},-{meme}".lstrip(",")

    events = [
        event.model_copy(update={"set": event.set | {"pool": smaller(event.set["pool"])}})
        if "pool" in event.set
        else event
        for event in parameters.events
    ]
    return parameters.changed(pool=smaller(parameters.pool), events=events)


def _pooled(pool: str | None, games: tuple[Game, ...]) -> dict[str, int]:
    """Each meme of a pool, and how many its locus has there."""
    return {
        locus.names[meme]: len(memes)
        for game, loci in zip(games, read_pool(pool, games), strict=True)
        for locus, memes in zip(game.loci, loci, strict=True)
        for meme in memes
    }


def _removable(parameters: Parameters) -> list[str]:
    return [meme for meme, rivals in _pooled(parameters.pool, parameters.games).items() if rivals > 1]


def _held_at_start(record: Record) -> set[str]:
    """The memes that the starting mixes name. A `random` start draws from the pool, and so names none."""
    parameters = record.parameters
    return {
        meme.name
        for society in range(2)
        for number, mix in parameters.mixes(society).items()
        for part in mix
        for strategy in (part.kin, part.stranger)
        if strategy >= 0
        for meme in parameters.games[number].memes_of(strategy)
    }


def _question(text: str | None, parameters: Parameters) -> Claim:
    if text is None:
        text = "deception" if parameters.games[0].has_deception else "cooperation"
    claim = read_claim(text if "@" in str(text) else f"{text}@mean")
    if claim.written is not None:
        raise InputError("Leave the value out of the claim. The reruns work it out.")
    check_claim(claim, parameters)
    return claim


def _cited(meme: str, trial: Trial, results: Results, claim: Claim, quantity: str) -> Cited:
    values = {f"{part}{claim}": results.values[f"{part}{claim}"] for part in _PARTS.values()}
    if any(map(math.isnan, values.values())):
        return Cited(
            f"Without “{meme}”, too few of the runs have a value for {quantity}.", trial.token(results.digest)
        )
    written = {question: write_number(value, _DECIMALS) for question, value in values.items()}
    with_it, without_it, difference, low, high = written.values()
    *_, lowest, highest = values.values()
    doubt = ", which could be chance" * (lowest <= 0 <= highest and lowest < highest)
    return Cited(
        f"Without “{meme}”, {quantity} was {without_it} on average, against {with_it} with it: a difference "
        f"of {difference} (95% interval {low} to {high}){doubt}.",
        trial.token(results.digest, written),
    )
