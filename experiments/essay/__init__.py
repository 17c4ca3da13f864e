"""The example essay. `essay.md` is written from `template.md`, with numbers and tokens from today's runs."""

import re
import textwrap
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from memetics.citations.citing import citation
from memetics.core.errors import InputError
from memetics.games.faspeel.duels import duel
from memetics.parameters.presets import DEFAULT_SCENARIO
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.tokens import read_parts, write_token
from memetics.records.claims import evaluate
from memetics.records.record import Record
from memetics.runs.simulate import simulate

FOLDER = Path(__file__).resolve().parent
ESSAY = FOLDER / "essay.md"

_WIDTH = 110


class Slot(NamedTuple):
    """A place in the template, and the values with which the prose around it is true."""

    claim: str
    words: str  # with {} for each claimed number, as a whole percentage
    lowest: float
    highest: float


_OF_THE_RUN = {
    "start": Slot("cooperation@0", "both players reach ten in {}% of rounds", 0.99, 1),
    "peak": Slot("deception@peak", "{}% of the moments when a hidden coin was shown", 0.2, 1),
    "low": Slot("cooperation@low", "{}% of rounds", 0, 0.5),
    "guard": Slot("guard/kin@end", "{}% of the agents treated their own people that way", 0.8, 1),
    "late": Slot("cooperation@late", "{}% of rounds over the last fifty steps", 0.7, 1),
    "truth": Slot("truthfulness@late", "{}% of the time, where a tossed coin would manage half", 0.4, 0.8),
}
_DUEL = Slot("win_a", "{}% of their rounds", 0.6, 1)
_STAKES = Slot("cooperation@low", "{} points higher (the 95% interval runs from {} to {} points)", 0.3, 1)


class StaleProseError(InputError):
    """The runs no longer bear out the essay's words."""


def regenerate() -> None:
    """Rewrite essay.md, or refuse if its prose no longer fits."""
    ESSAY.write_text(written(), encoding="utf-8", newline="\n")


def written(seed: int = DEFAULT_SCENARIO.seed) -> str:
    """The essay about the run with this seed."""
    record = simulate(parameters_for(DEFAULT_SCENARIO.name, seed=seed)).record()
    _check_story(record)
    gentle = write_token(record.parameters.changed(rivalry=0.2))
    filled = {name: _fill(name, slot, record) for name, slot in _OF_THE_RUN.items()}
    filled["duel"] = _fill("duel", _DUEL, duel("edge/bluff/believe", "share/honest/believe", exact=True))
    filled["stakes"] = _fill("stakes", _STAKES, record, versus=gentle, replicates=10)
    template = Template((FOLDER / "template.md").read_text(encoding="utf-8"))
    prose = template.substitute({name: words for name, (words, _) in filled.items()})
    prose = re.sub(r"(\[\^\w+\])\.", r".\1", prose)
    paragraphs = [textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in prose.split("\n\n")]
    return "\n\n".join([*paragraphs, *(filled[name][1] for name in template.get_identifiers())]) + "\n"


def _fill(name: str, slot: Slot, source: Any, **options: Any) -> tuple[str, str]:
    """The words for a slot, and its footnote."""
    cited = citation(source, slot.claim, decimals=2, **options)
    values = [float(claim.partition("=")[2]) for claim in read_parts(cited.token).claims]
    if not all(slot.lowest <= value <= slot.highest for value in values):
        raise StaleProseError(
            f"The essay's words around ${name} need {slot.claim} to be from {slot.lowest} to {slot.highest}, "
            f"and it is now {values[0]}. Rewrite experiments/essay/template.md, or choose another seed."
        )
    words = slot.words.format(*(round(100 * value) for value in values))
    return f"{words}[^{name}]", f"[^{name}]: Memetics {cited.version}, {cited.title}: `{cited.token}`"


def _check_story(record: Record) -> None:
    """What the prose says with no number."""
    if evaluate("once/kin@end", record) <= 0.5:
        raise StaleProseError("The essay says that most agents end with the meme once, and now they do not.")
    lies, collapse = (evaluate(claim, record) for claim in ("deception@peak-step", "cooperation@low-step"))
    if not lies < collapse < record.parameters.steps - 50:
        raise StaleProseError(
            "The essay says that lies come first, then the collapse, then recovery. But deception now "
            f"peaks at step {lies:.0f}, and cooperation is lowest at step {collapse:.0f}. "
            "Rewrite it, or choose another seed."
        )
