"""Run each finding's sweeps, and put the page together."""

import sys
import textwrap
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from memetics.core.errors import InputError
from memetics.core.phrases import joined
from memetics.experiments.findings import codes, contagion, fysigunkus, rivalry, sensitivity
from memetics.experiments.findings.stating import Finding
from memetics.sweeps.outcomes import outcome_of
from memetics.sweeps.results import Sweep
from memetics.sweeps.running import sweep
from memetics.viz.figures.style import SCREEN_DPI, save_figure

HERE = Path(__file__).resolve().parent

# Each finding, and the sweep files that it reads. The first names its figure.
FINDINGS: tuple[tuple[Callable[..., Finding], tuple[str, ...]], ...] = (
    (rivalry.answer, ("rivalry",)),
    (contagion.answer, ("contagion", "zealots")),
    (codes.answer, ("codes",)),
    (sensitivity.answer, ("sensitivity",)),
    (fysigunkus.answer, ("fysigunkus",)),
)

_OPENING = """\
# Findings

Five questions, each put to the model by a [sweep](sweeps.md). The answers are about this model, and not about
people.

Unless a finding says otherwise, the parameters are the defaults: Faspeel among 400 agents in two societies,
who start as honest sharers and run for 500 steps. "At the end" means over the last tenth of the steps.
Brackets and bands are 95% intervals over seeds. The comparisons were chosen after looking at the results, and
the intervals make no allowance for that.

`python -m memetics.experiments.findings` writes this page, in about ten minutes of one core. It computes
every number, and stops if a sentence no longer fits them. To go further, run one of the files with more
seeds:

```console
$ memetics sweep experiments/findings/rivalry.toml --out rivalry --replicates 40
```
"""


def regenerate(docs: Path | None = None, work: Path | None = None, workers: int | None = None) -> Path:
    """Write `findings.md` and its images. The sweeps are kept in `work`, so rewording costs no new runs."""
    docs, work = docs or HERE.parents[1] / "docs", work or user_cache_path("memetics") / "findings"
    found = []
    for answer, names in FINDINGS:
        sweeps = {name: finished_sweep(HERE / f"{name}.toml", work / name, workers) for name in names}
        found.append((answer(*sweeps.values()), sweeps))
    sections = [_OPENING]
    for finding, sweeps in found:
        image = f"images/finding-{next(iter(sweeps))}.png"
        tokens = [each.token for each in sweeps.values() if each.token]
        save_figure(finding.figure, docs / image, token=tokens, dpi=SCREEN_DPI)
        sections.append(_section(finding, image, sweeps))
    path = docs / "findings.md"
    path.write_text("\n".join(sections), encoding="utf-8", newline="\n")
    return path


def finished_sweep(file: Path, folder: Path, workers: int | None) -> Sweep:
    """A sweep with all its runs. One is made again, in case the rules have changed since it was kept."""
    print(f"Sweeping {file.name}…", file=sys.stderr)
    result = sweep(file, out=folder, workers=workers, figures=False, progress=sys.stderr.isatty())
    if not result.finished:
        raise InputError(f"Some runs of {file} failed.")
    plan = result.plan
    if outcome_of(plan.parameters(plan.cells[-1])).digest != result.runs["digest"].iloc[-plan.replicates]:
        raise InputError(f"The runs in {folder} no longer repeat. Delete that folder, and try again.")
    return result


def _section(finding: Finding, image: str, sweeps: dict[str, Sweep]) -> str:
    sources = [
        f"[{name}.toml](../experiments/findings/{name}.toml) "
        f"({each.plan.runs:,} runs, digest `{each.digest}`)"
        for name, each in sweeps.items()
    ]
    paragraph = textwrap.fill(" ".join(finding.paragraph.split()), 120, break_on_hyphens=False)
    return f"## {finding.question}\n\n![{finding.shows}]({image})\n\n{paragraph}\n\nFrom {joined(sources)}.\n"
