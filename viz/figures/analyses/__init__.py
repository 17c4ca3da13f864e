"""The figure of each analysis, drawn from its report's tables."""

from memetics.analysis.report import Report
from memetics.viz.figures.analyses import descent, family_tree, flows, reruns, runs, states, strategies
from memetics.viz.figures.style import Sheet

_FIGURES = {
    "table": strategies.table,
    "replies": strategies.replies,
    "alike": strategies.alike,
    "exploit": strategies.exploit,
    "fixation": strategies.fixation,
    "shares": strategies.shares,
    "immunomemes": strategies.immunomemes,
    "equilibria": flows.equilibria,
    "flow": flows.flow,
    "notation": states.notation,
    "outbreak": descent.outbreak,
    "muller": descent.muller,
    "family_tree": family_tree.family_tree,
    "story": runs.story,
    "well_mixed": runs.well_mixed,
    "knockout": reruns.knockout,
    "why": reruns.why,
    "robust": reruns.robust,
}


def draw(report: Report) -> Sheet:
    """A report's figure, with its caption and token."""
    figure = _FIGURES[report.name](report)
    figure.sign(report.tokens, report.caption)
    return figure
