"""Verifying a record: make the run again and compare the tables themselves, since hashes can be rewritten."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from memetics.citations.verifying.options import Options
from memetics.citations.verifying.report import CONFIRMED, FAILED, UNCHECKED, Check, Verification
from memetics.core.errors import InputError
from memetics.core.phrases import counted, joined
from memetics.dynamics.measures import later_columns
from memetics.engines.cost import estimate
from memetics.parameters.tokens import NEEDS_OWN_CODE
from memetics.records.folder import AGENTS, MANIFEST, MEMES, STEPS, TIES, edited_files, load_record
from memetics.records.manifest import NewerFormatError
from memetics.records.record import Record
from memetics.records.wording import shortened
from memetics.runs.simulate import simulate


def verify_folder(folder: Path, options: Options) -> Verification:
    """Check the record in a folder."""
    edits: list[Check] = []
    try:
        edits = [
            Check(FAILED, "It was edited or removed after the run was saved.", place=name, differs=("files",))
            for name in edited_files(folder)
        ]
        stored = load_record(folder)
    except NewerFormatError:
        raise
    except InputError as error:
        return Verification((*edits, Check(FAILED, str(error), differs=("files",))))
    report = verify_record(stored, options)
    if edits and report.ok:
        return replace(report, checks=(*edits, replace(report.checks[0], place="the tables")))
    return replace(report, checks=(*edits, *report.checks))


def verify_record(stored: Record, options: Options) -> Verification:
    """Check a record against the same run, made again."""
    if stored.parameters.own_code:
        return Verification((Check(UNCHECKED, NEEDS_OWN_CODE, stored.token),))
    options.check(estimate(stored.parameters))
    fresh = simulate(stored.parameters, progress=options.progress).record()
    if stored.graph.digest != fresh.graph.digest:
        faults = [
            f"The graph differs: the record's has the digest {stored.graph.digest}, "
            f"and the one that its parameters make here has {fresh.graph.digest}."
        ]
        return _failure(stored, fresh, faults, "graph")
    faults = list(_table_differences(stored, fresh))
    if faults or stored.digest != fresh.digest:
        is_edit = stored.digest == fresh.digest
        opening = (
            "The run repeats, but the record's tables are not its results."
            if is_edit
            else f"The results differ: the record's digest is {stored.digest}, and here it is {fresh.digest}."
        )
        return _failure(stored, fresh, [opening, *faults], "files" if is_edit else "results")
    message = (
        f"Run {stored.id} gave the same results again (digest {stored.digest}): its graph, "
        "measures, memes and agents all agree, number for number."
    )
    return Verification((Check(CONFIRMED, message, stored.token),), runs=1)


def _failure(stored: Record, fresh: Record, faults: list[str], kind: str) -> Verification:
    versions = [
        f"{shortened(name)} {shortened(version)} (here {fresh.libraries[name]})"
        for name, version in stored.libraries.items()
        if fresh.libraries.get(name, version) != version
    ]
    if kind == "files":
        versions = []
    elif versions:
        faults.append(f"A library version differs: it was made with {joined(versions)}.")
    else:
        faults.append("The library versions are the same, so the record was probably altered.")
    differs = (kind, "library version") if versions else (kind,)
    return Verification((Check(FAILED, " ".join(faults), stored.token, differs=differs),), runs=1)


def _table_differences(stored: Record, fresh: Record) -> Iterator[str]:
    # A later Memetics may add measures and memes, or thin snapshots otherwise. The same one may not.
    is_same_release = stored.libraries.get("memetics") == fresh.libraries["memetics"]
    later = later_columns(fresh.parameters.games).values()
    added = list({name for group in later for name in group if name not in stored.steps})
    yield from _step_differences(stored.steps, fresh.steps.drop(columns=added), is_same_release)
    yield from _meme_differences(stored.memes, fresh.memes, is_same_release)
    yield from _agent_differences(stored, fresh, is_same_release)
    if (stored.invented, stored.inventions_lived) != (fresh.invented, fresh.inventions_lived):
        yield f"{MANIFEST} gives another account of the invented memes than the run does."
    if not np.array_equal(stored.moves, fresh.moves):
        yield f"{TIES} lists other moves of ties than the run makes."


def _step_differences(stored: pd.DataFrame, fresh: pd.DataFrame, is_same_release: bool) -> Iterator[str]:
    if extra := [shortened(name) for name in stored if name not in fresh]:
        yield f"{STEPS} has {joined(extra[:3])}, which the run does not measure."
    if is_same_release and (missing := [name for name in fresh if name not in stored]):
        yield f"{STEPS} lacks {joined(missing[:3])}."
    names = [name for name in stored if name in fresh]
    was, now = stored[names].to_numpy(float), fresh[names].to_numpy(float)
    if len(cells := np.argwhere(_unequal(was, now))):
        step, column = cells[0]
        yield _cell_in_words(
            STEPS, f"{names[column]} at step {step}", was[step, column], now[step, column], len(cells)
        )


def _meme_differences(stored: pd.DataFrame, fresh: pd.DataFrame, is_same_release: bool) -> Iterator[str]:
    keys = [name for name in fresh if name != "share"]
    both = stored.merge(fresh, how="outer" if is_same_release else "left", on=keys, suffixes=("", "_now"))
    wrong = both[_unequal(both["share"].to_numpy(float), both["share_now"].to_numpy(float))]
    if len(wrong):
        row = wrong.iloc[0]
        cell = f"{row['meme']}/{row['society']}/{row['audience']} at step {row['step']}"
        yield _cell_in_words(MEMES, cell, row["share"], row["share_now"], len(wrong))


def _agent_differences(stored: Record, fresh: Record, is_same_release: bool) -> Iterator[str]:
    now = {snapshot.step: snapshot for snapshot in fresh.snapshots}
    if stored.graph.names != fresh.graph.names:
        yield f"{AGENTS} gives the agents other names."
    for snapshot in stored.snapshots:
        made = now.get(snapshot.step, snapshot)
        for field in snapshot._fields:
            if not np.array_equal(getattr(snapshot, field), getattr(made, field), equal_nan=True):
                yield f"{AGENTS} differs in the agents' {field} at step {snapshot.step}."
                return
    if (
        is_same_release
        and len(stored.snapshots) > 1
        and [each.step for each in stored.snapshots] != list(now)
    ):
        yield f"{AGENTS} holds other steps than the run keeps."


def _unequal(was: NDArray[np.float64], now: NDArray[np.float64]) -> NDArray[np.bool_]:
    return (was != now) & ~(np.isnan(was) & np.isnan(now))


def _cell_in_words(file: str, cell: str, was: float, now: float, count: int) -> str:
    was_said, now_said = ("empty" if np.isnan(value) else repr(float(value)) for value in (was, now))
    more = f" {counted(count, 'number')} there differ in all." if count > 1 else ""
    return f"In {file}, {cell} is {was_said}, and in the run it is {now_said}.{more}"
