"""Immunomemes by experiment: a run is repeated on the same seeds, with a meme in the pool and out of it."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from memetics.analysis.exact.payoffs import words_of
from memetics.analysis.report import Report
from memetics.analysis.runs.invented import RELATIVES, rules_in_words, rules_of
from memetics.analysis.runs.reruns import COMPARED, FEWEST_TO_TELL, Reruns, read_question
from memetics.analysis.runs.wording import in_quotes
from memetics.core.errors import InputError
from memetics.core.inputs import whole
from memetics.core.phrases import first_few
from memetics.core.progress import Progress
from memetics.games.interface import Game
from memetics.records.claim_words import quantity_in_words
from memetics.records.claims import is_share
from memetics.records.side_measures import main_side_measure
from memetics.records.wording import caveats, printable, setting
from memetics.runs.many_seeds import replicate_seeds
from memetics.runs.resolve import record_for
from memetics.runs.without_memes import edits_rules, held_at_start, planted, removable, without

USUAL_REPLICATES = 10
_MOST_REPLICATES = 10_000


def usual_measure(game: Game) -> str:
    """What a knock-out measures unless it is asked for another."""
    return main_side_measure([game]) or ("deception" if game.has_deception else "cooperation")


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

    `claim` is what to measure, such as "bluff@mean" or "cooperation@late"; the usual one is "deception@mean",
    or on boards "peace@mean". The usual `memes` are all those in the pool that nobody holds at the start, or
    else all. An invented meme is taken out only if it is named.
    """
    replicates = whole("replicates", replicates, 2, _MOST_REPLICATES)
    record = record_for(run, allow_large)
    base = record.parameters
    asked = read_question(claim or usual_measure(base.games[0]), base)
    at_start = held_at_start(base)
    chosen = list(dict.fromkeys(word.lower() for word in words_of(memes)))
    chosen = chosen or [meme for meme in removable(base) if meme not in at_start] or removable(base)
    if not chosen:
        raise InputError("No meme of this run's pool has a rival, so none can be taken out.")
    sides = {meme: without(base, meme) for meme in chosen}
    reruns = Reruns(base, [asked], replicates * (len(chosen) + 1), progress)
    reruns.check_cost([base], allow_large)
    reruns.extend([base, *sides.values()], replicates)

    rows = {"seed": replicate_seeds(base, replicates), "with_it": reruns.values(base, asked)}
    pairs = pd.concat(
        [
            pd.DataFrame({"meme": meme, **rows, "without_it": reruns.values(sides[meme], asked)})
            for meme in chosen
        ],
        ignore_index=True,
    )
    pairs["difference"] = pairs.without_it - pairs.with_it
    answers = {meme: reruns.answer([base, sides[meme]], asked, replicates) for meme in chosen}
    quantity = printable(quantity_in_words(asked, base.games, record.names))
    found = pd.DataFrame(
        [(meme, *answer.numbers) for meme, answer in answers.items()], columns=["meme", *COMPARED]
    ).sort_values("difference", ascending=False, kind="stable", ignore_index=True)
    citations = tuple(answers[meme].cited for meme in found.meme)
    doubtful = list(found.meme[(found.low <= 0) & (found.high >= 0) & (found.low < found.high)])
    too_few = ": these are too few runs to tell" * (replicates < FEWEST_TO_TELL)
    doubts = [f"For {in_quotes(doubtful)}, the difference could be chance{too_few}."] * bool(doubtful)
    plants = {meme: steps for meme, steps in planted(base).items() if meme in chosen}
    starters = [meme for meme in chosen if meme in at_start]
    rules = rules_of(record, chosen)
    notes = [*_still_there(starters, plants), *rules_in_words(record, rules)]
    if edits_rules(base):
        notes += [RELATIVES] + ["An invented meme is taken out only if it is named."] * (not rules)
    return Report(
        "knockout",
        "What changes when a meme is out of the pool",
        " ".join(
            [
                f"Repeats of a run of {setting(record)}, on {replicates} other seeds, with each meme in the "
                "pool and out of it. The intervals are paired t intervals, each for its own meme, so one "
                "in twenty will miss by chance.",
                *notes,
                *caveats(record),
            ]
        ),
        (*(cited.sentence for cited in citations), *doubts, *notes),
        {"memes": found, "pairs": pairs},
        {
            "claim": str(asked),
            "quantity": quantity,
            "is_share": is_share(asked, base.games),
            "replicates": replicates,
            "planted": list(plants),
            "held_at_start": starters,
            "invented": rules,
        },
        shown=("memes",),
        citations=citations,
    )


def _still_there(starters: list[str], plants: dict[str, list[int]]) -> list[str]:
    """How a meme can be in a run while it is out of the pool."""
    notes = [
        f"The plant of “{meme}” at step{'s' * (len(steps) > 1)} {first_few(steps)} stays in every run, so "
        "agents still hold it and can spread it: only mutation to it is gone."
        for meme, steps in plants.items()
    ]
    if starters:
        notes.append(
            f"Agents who start with {in_quotes(starters, 'or')} can keep and spread it: only mutation to it "
            "is gone."
        )
    return notes
