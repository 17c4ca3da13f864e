"""Run each finding's sweeps and experiments, and put the page together."""

import textwrap
from collections.abc import Callable
from inspect import cleandoc
from pathlib import Path

from platformdirs import user_cache_path

from memetics.core.phrases import joined
from memetics.experiments.findings import (
    audiences,
    codes,
    contagion,
    fysigunkus,
    grudges,
    invention,
    ladder,
    lying,
    rivalry,
    scenarios,
    sensitivity,
)
from memetics.experiments.findings.lab import HERE, Lab
from memetics.experiments.findings.stating import Finding, table, where_it_holds
from memetics.sweeps.results import Sweep
from memetics.viz.figures.style import SCREEN_DPI, save_figure

# Each finding, and the sweep files that it reads. The first names its figure.
FINDINGS: tuple[tuple[Callable[..., Finding], tuple[str, ...]], ...] = (
    (lying.answer, ("lying",)),
    (rivalry.answer, ("rivalry",)),
    (contagion.answer, ("contagion", "zealots", "lone-zealot")),
    (codes.answer, ("codes",)),
    (grudges.answer, ("grudges", "no-grudges")),
    (audiences.answer, ("audiences",)),
    (invention.answer, ("invention",)),
    (sensitivity.answer, ("sensitivity",)),
    (fysigunkus.answer, ("fysigunkus", "card-causes")),
    (ladder.answer, ("ladder",)),
)

_OPENING = """\
# Findings

Ten questions, each put to the model by a [sweep](../how-to/sweeps.md), and then tested by
[`why` or `robust`](../reference/analysis.md). The answers are about this model, and not about people.

Unless a finding says otherwise, the parameters are the defaults: Faspeel among 400 agents in two societies,
who start as honest sharers and run for 500 steps. "At the end" means over the last tenth of the steps.
Brackets and bands are 95% intervals over seeds. The comparisons and the claims' bounds were chosen after
looking at results, and the intervals make no allowance for that. The "other choices" are those of `robust`:
other rules, orders, graphs, sizes, selection, mutation and transmission, and `invention` 1, one at a time.
Invention is not tried where nothing mutates, or in a matrix game. The claims are about means over seeds, and
a difference holds while a quarter of it is left.

`python -m memetics.experiments.findings` writes this page, in over an hour of one core. It computes
every number, and stops if a sentence no longer fits them. To go further, run one of the files with more
seeds:

```console
$ memetics sweep experiments/findings/rivalry.toml --out rivalry --replicates 40
```
"""
_SCENARIOS = """\
## Are the scenarios' sentences true?

Each sentence is true of the mean over seeds under its scenario's own settings. A meme is called needed only
where `why` found it so.
"""


def regenerate(docs: Path | None = None, work: Path | None = None, workers: int | None = None) -> Path:
    """Write `explanation/findings.md` and its images. The runs are kept in `work`."""
    docs, lab = (
        docs or HERE.parents[1] / "docs",
        Lab(work or user_cache_path("memetics") / "findings", workers),
    )
    found = []
    for answer, names in FINDINGS:
        sweeps = {name: lab.sweep(HERE / f"{name}.toml") for name in names}
        found.append((answer(lab, *sweeps.values()), sweeps))
    last = f"{_SCENARIOS}\n{table(scenarios.tested(lab))}\n"
    sections = [_OPENING]
    for finding, sweeps in found:
        image = f"images/finding-{next(iter(sweeps))}.png"
        sections.append(_section(finding, image, sweeps))
        tokens = [*finding.tokens] or [each.token for each in sweeps.values() if each.token]
        save_figure(finding.figure, docs / image, token=tokens, dpi=SCREEN_DPI)
    path = docs / "explanation" / "findings.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*sections, last]), encoding="utf-8", newline="\n")
    return path


def _section(finding: Finding, image: str, sweeps: dict[str, Sweep]) -> str:
    sources = [
        f"[{name}.toml](../../experiments/findings/{name}.toml) "
        f"({each.plan.runs:,} runs, digest `{each.digest}`)"
        for name, each in sweeps.items()
    ]
    robustness = [(claim, where_it_holds(report)) for claim, report in finding.robustness.items()]
    blocks = [
        f"## {finding.question}",
        _filled(f"**{finding.answer}**"),
        f"![{finding.shows}](../{image})",
        table(finding.table),
        *(part if part.startswith("|") else _filled(part) for part in cleandoc(finding.notes).split("\n\n")),
        table([("Claim", "How robust it is"), *robustness]),
        f"From {joined(sources)}.",
    ]
    return "\n\n".join(blocks) + "\n"


def _filled(paragraph: str) -> str:
    return textwrap.fill(" ".join(paragraph.split()), 120, break_on_hyphens=False)
