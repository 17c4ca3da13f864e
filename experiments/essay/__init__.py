"""The example essay. `essay.md` is written from `template.md`, with numbers and tokens from today's runs."""

import textwrap
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from memetics.citations.citing import citation
from memetics.citations.comparing import Comparison, compare
from memetics.experiments.stale_prose import StaleProseError
from memetics.parameters.presets import DEFAULT_SCENARIO
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.tokens import read_parts, write_token
from memetics.records.claims import evaluate
from memetics.records.record import Record
from memetics.runs.simulate import simulate

FOLDER = Path(__file__).resolve().parent
ESSAY = FOLDER / "essay.md"

_WIDTH = 110
_SEEDS = 20


class Slot(NamedTuple):
    """A place in the template, and the values with which the prose around it is true."""

    claim: str
    lowest: float
    highest: float
    versus: str | None = None  # the second side, if the claim is about a comparison over seeds


_CHANGES: dict[str, dict[str, Any]] = {
    "no_lies": {"pool": "-bluff,-babble"},
    "no_edge": {"pool": "-edge"},
    "no_guard": {"pool": "-guard"},
    "invented": {"invention": 1},
    "friendly": {"rivalry": 0.2},
}
# The runs that a reader can watch, and the bounds on the lowest cooperation that the prose needs of each.
_SHOWN = {
    "town": (0, 0.5),
    "no_lies": (0, 0.6),
    "no_edge": (0.8, 1),
    "no_guard": (0, 0.5),
    "friendly": (0.9, 1),
}
_SLOTS = {
    "start": Slot("cooperation@0", 0.99, 1),
    "peak": Slot("deception@peak", 0.2, 1),
    "low": Slot("cooperation@low", 0, 0.5),
    "guard": Slot("guard/kin@end", 0.8, 1),
    "late": Slot("cooperation@late", 0.7, 1),
    "truth": Slot("truthfulness@late", 0.4, 0.8),
    "usual": Slot("first:cooperation@low", 0.35, 0.55, "no_lies"),
    "honest": Slot("second:cooperation@low", 0.35, 0.55, "no_lies"),
    "content": Slot("second:cooperation@low", 0.8, 1, "no_edge"),
    "few": Slot("second:deception@peak", 0, 0.1, "no_edge"),
    "unguarded": Slot("second:cooperation@late", 0, 0.5, "no_guard"),
    "shallow": Slot("second:cooperation@low", 0.6, 0.8, "invented"),
    "trust": Slot("first:trust@late", 0.6, 1, "invented"),
    "distrust": Slot("second:trust@late", 0, 0.45, "invented"),
}


def regenerate() -> None:
    """Rewrite essay.md, or refuse if its prose no longer fits."""
    ESSAY.write_text(written(), encoding="utf-8", newline="\n")


def written(seed: int = DEFAULT_SCENARIO.seed) -> str:
    """The essay about the run with this seed."""
    record = simulate(parameters_for(DEFAULT_SCENARIO.name, seed=seed)).record()
    _check_order(record)
    source = cache(lambda versus: _compared(record, versus) if versus else record)
    filled = {name: _fill(name, slot, source(slot.versus)) for name, slot in _SLOTS.items()}
    tokens = {name: _shown(name, record) for name in _SHOWN}
    filled |= {name: (f"[{name}]", f"[{name}]: {token}") for name, token in tokens.items()}
    template = Template((FOLDER / "template.md").read_text(encoding="utf-8"))
    prose = template.substitute({name: link for name, (link, _) in filled.items()}, figure=tokens["town"])
    paragraphs = [textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in prose.split("\n\n")]
    targets = "\n".join(filled[name][1] for name in template.get_identifiers() if name in filled)
    return "\n\n".join([*paragraphs, targets]) + "\n"


def _compared(record: Record, versus: str) -> Comparison:
    """One set of runs for all the slots with this second side."""
    claims = {slot.claim.partition(":")[2] for slot in _SLOTS.values() if slot.versus == versus}
    return compare(record, write_token(record.parameters.changed(**_CHANGES[versus])), _SEEDS, sorted(claims))


def _shown(name: str, record: Record) -> str:
    """The token of a run that a figure shows."""
    run = simulate(record.parameters.changed(**_CHANGES[name])).record() if name in _CHANGES else record
    _require(name, Slot("cooperation@low", *_SHOWN[name]), evaluate("cooperation@low", run))
    return citation(run).token


def _fill(name: str, slot: Slot, source: Record | Comparison) -> tuple[str, str]:
    """A slot's number as a link, and the line that gives the link its token."""
    token = citation(source, slot.claim, decimals=2).token
    value = float(read_parts(token).claims[0].partition("=")[2])
    _require(name, slot, value)
    return f"[{value:.0%}][{name}]", f"[{name}]: {token}"


def _require(name: str, slot: Slot, value: float) -> None:
    if not slot.lowest <= value <= slot.highest:
        raise StaleProseError(
            f"The essay's words around ${name} need {slot.claim} to be from {slot.lowest} to {slot.highest}, "
            f"and it is now {value}. Rewrite experiments/essay/template.md, or choose another seed."
        )


def _check_order(record: Record) -> None:
    """What the prose says with no number."""
    lies, collapse = (
        int(evaluate(claim, record)) for claim in ("deception@peak-step", "cooperation@low-step")
    )
    slip = int(evaluate(f"cooperation@low-step:0-{lies}", record))
    at = {step: evaluate(f"cooperation@{step}", record) for step in (slip, lies)}
    said = {
        "edge spreads before the lies": evaluate(f"edge/kin@{slip}", record) > 0.5,
        "cooperation slips, and rallies": at[slip] < min(0.8, at[lies] - 0.05),
        "most trust only until misled": evaluate(f"once/kin@{collapse}", record) > 0.5,
        "most babble at the bottom": evaluate(f"babble/kin@{collapse}", record) > 0.5,
        "lies, the bottom and recovery come in turn": lies < collapse < record.parameters.steps - 50,
    }
    if wrong := [words for words, holds in said.items() if not holds]:
        raise StaleProseError(
            f"The essay says that {wrong[0]}, which is no longer so. Rewrite it, or choose another seed."
        )
