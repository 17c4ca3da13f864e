"""Redraw the pictures of docs/reference/analysis.md: `python -m memetics.experiments.analysis_pictures`."""

from pathlib import Path

from memetics.analysis.exact.equilibria import flow
from memetics.analysis.exact.notation import notation
from memetics.analysis.runs.lineages import muller
from memetics.analysis.runs.outbreaks import outbreak
from memetics.analysis.runs.robust import robust
from memetics.analysis.runs.story import story
from memetics.analysis.runs.why import why
from memetics.runs.resolve import record_for
from memetics.viz.figures.analyses import draw
from memetics.viz.figures.style import save_figure

_IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
_TYPICAL = "memetics:v=1&seed=9"


def draw_pictures(folder: Path = _IMAGES) -> None:
    """Write each picture, named after its analysis."""
    run = record_for("memetics:v=1&seed=1")
    for report in (
        story(run),
        why(_TYPICAL),
        robust(_TYPICAL, "cooperation@low<0.7"),
        outbreak(run, "bluff"),
        muller(run),
        notation("edge/bluff/believe", "guard/babble/once"),
        flow("share/honest/believe guard/bluff/once edge/bluff/believe"),
    ):
        save_figure(draw(report), folder / f"analysis-{report.name}.png", dpi=120)


if __name__ == "__main__":
    draw_pictures()
