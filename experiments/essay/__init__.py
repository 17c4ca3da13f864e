"""The example essay. `essay.md` is written from `template.md`, with numbers and tokens from today's runs."""

import textwrap
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from memetics.citations.citing import citation
from memetics.citations.comparing import Comparison, compare
from memetics.core.errors import InputError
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
    pool: str | None = None  # of the second side, if the claim is about a comparison over seeds


_SLOTS = {
    "start": Slot("cooperation@0", 0.99, 1),
    "peak": Slot("deception@peak", 0.2, 1),
    "low": Slot("cooperation@low", 0, 0.5),
    "guard": Slot("guard/kin@end", 0.8, 1),
    "late": Slot("cooperation@late", 0.7, 1),
    "truth": Slot("truthfulness@late", 0.4, 0.8),
    "usual": Slot("first:cooperation@low", 0.35, 0.55, "-bluff,-babble"),
    "honest": Slot("second:cooperation@low", 0.35, 0.55, "-bluff,-babble"),
    "content": Slot("second:cooperation@low", 0.8, 1, "-edge"),
    "few": Slot("second:deception@peak", 0, 0.1, "-edge"),
    "unguarded": Slot("second:cooperation@late", 0, 0.5, "-guard"),
}


class StaleProseError(InputError):
    """The runs no longer bear out the essay's words."""


def regenerate() -> None:
    """Rewrite essay.md, or refuse if its prose no longer fits."""
    ESSAY.write_text(written(), encoding="utf-8", newline="\n")


def written(seed: int = DEFAULT_SCENARIO.seed) -> str:
    """The essay about the run with this seed."""
    record = simulate(parameters_for(DEFAULT_SCENARIO.name, seed=seed)).record()
    _check_order(record)
    source = cache(lambda pool: _compared(record, pool) if pool else record)
    filled = {name: _fill(name, slot, source(slot.pool)) for name, slot in _SLOTS.items()}
    template = Template((FOLDER / "template.md").read_text(encoding="utf-8"))
    prose = template.substitute({name: link for name, (link, _) in filled.items()})
    paragraphs = [textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in prose.split("\n\n")]
    targets = "\n".join(filled[name][1] for name in template.get_identifiers())
    return "\n\n".join([*paragraphs, targets]) + "\n"


def _compared(record: Record, pool: str) -> Comparison:
    """One set of runs for all the slots with this pool."""
    claims = [slot.claim.partition(":")[2] for slot in _SLOTS.values() if slot.pool == pool]
    return compare(record, write_token(record.parameters.changed(pool=pool)), _SEEDS, claims)


def _fill(name: str, slot: Slot, source: Record | Comparison) -> tuple[str, str]:
    """A slot's number as a link, and the line that gives the link its token."""
    token = citation(source, slot.claim, decimals=2).token
    value = float(read_parts(token).claims[0].partition("=")[2])
    if not slot.lowest <= value <= slot.highest:
        raise StaleProseError(
            f"The essay's words around ${name} need {slot.claim} to be from {slot.lowest} to {slot.highest}, "
            f"and it is now {value}. Rewrite experiments/essay/template.md, or choose another seed."
        )
    return f"[{value:.0%}][{name}]", f"[{name}]: {token}"


def _check_order(record: Record) -> None:
    """What the prose says with no number."""
    lies, collapse = (evaluate(claim, record) for claim in ("deception@peak-step", "cooperation@low-step"))
    if not lies < collapse < record.parameters.steps - 50:
        raise StaleProseError(
            "The essay says that lies come first, then the collapse, then recovery. But deception now "
            f"peaks at step {lies:.0f}, and cooperation is lowest at step {collapse:.0f}. "
            "Rewrite it, or choose another seed."
        )
