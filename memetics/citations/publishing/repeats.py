"""The runs behind an essay's tokens, packed so that its page can make them again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from memetics.citations.evidence import read_evidence
from memetics.citations.evidence.trials import Trial, split_question
from memetics.core.errors import InputError
from memetics.core.phrases import capital
from memetics.engines.browser.pack import Pack
from memetics.engines.browser.subjects import subject_of
from memetics.engines.cost import Cost, duration_in_words, size_of
from memetics.engines.population import build_graph
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import Parts, read_parts
from memetics.records.claim_words import subject_in_words
from memetics.records.claims import Claim, is_share
from memetics.records.queries import find_slot
from memetics.records.record import society_names
from memetics.runs.many_seeds import replicate_seeds
from memetics.runs.simulate import simulate
from memetics.sweeps.intervals import CONFIDENCE, students_t
from memetics.viz.page.live.figure import MODULES, add_figure, add_style, marks_of
from memetics.viz.page.scripts import runs_and_script

MOST_SECONDS = 120  # for all of a page's runs, by the estimate for an installed Memetics
MOST_TIES = 1_000_000  # in all its graphs, which is about 3 MB
MOST_RUNS = 1_000

_NO_RUN = "This page can repeat runs, but not a {}."
_TOO_LONG = "It would take {} to repeat, which is too long for this page."
_TOO_LARGE = "Its graphs are too large for this page to hold."
_EXPLANATION = (
    "This page holds the model’s own rules, compiled for your browser. The check makes each cited run again "
    "from its first step, and compares its digest and its numbers with those in the text. It does not read "
    "the words around them.",
    "It takes as given what the page holds: the graphs, the first memes and the rules themselves. The check "
    "that does not rest on this page is to install Memetics, and give the page to “memetics verify”.",
)


@dataclass(frozen=True)
class Repeats:
    markup: str  # the page's data and script, to stand last in its root element
    explanation: tuple[str, ...]  # paragraphs of plain text, on what the check shows
    unrepeated: dict[str, str]  # for each token that the page cannot repeat, a sentence on why


def repeats_for(
    tokens: Iterable[str],
    live: Sequence[str] = (),
    graph: Any = None,
    nodes: Any = None,
    unchecked: Mapping[str, str] | None = None,
) -> Repeats:
    """Where they are too many, the `live` ones go in first, and then the quickest.

    `unchecked` has the tokens that `verify` could not check, each with why.
    """
    unrepeated = dict(unchecked or {})
    trials: dict[str, tuple[Trial, Parts]] = {}
    for token in [each for each in dict.fromkeys([*live, *tokens]) if each not in unrepeated]:
        try:
            trials[token] = _repeatable(read_parts(token), graph, nodes)
        except InputError as error:
            unrepeated[token] = str(error)
    pack, budget = Pack(), _Budget()
    evidence = pack.data["evidence"] = {}
    for token in sorted(trials, key=lambda token: (token not in live, trials[token][0].cost().seconds)):
        trial, parts = trials[token]
        if why := budget.take(trial):
            unrepeated[token] = why
            continue
        packed = evidence.setdefault(_without_results(parts), _packed(trial, pack))
        for claim in parts.claims:
            asked = claim.partition("=")[0]
            packed["questions"] |= dict.fromkeys((asked, trial.question(asked)), _question(trial, asked))
    pack.data["unrepeated"] = unrepeated
    add_style(pack)
    _add_figures(pack, live, {token: each for token, each in trials.items() if token not in unrepeated})
    return Repeats(runs_and_script(pack, "check.js", *MODULES), _EXPLANATION, unrepeated)


def _repeatable(parts: Parts, graph: Any, nodes: Any) -> tuple[Trial, Parts]:
    if not isinstance(trial := read_evidence(parts), Trial):
        raise InputError(_NO_RUN.format(parts.kind))
    for claim in parts.claims:
        trial.read_claim(claim)
    return trial.with_graph(graph, nodes), parts


def _add_figures(pack: Pack, live: Sequence[str], trials: Mapping[str, tuple[Trial, Parts]]) -> None:
    runs = {
        token: trial.sides[0].loaded().effective() for token, (trial, _) in trials.items() if trial.is_one_run
    }
    unclaimed = {token: run for token, run in runs.items() if not trials[token][1].claims}
    for token in filter(runs.__contains__, dict.fromkeys(live)):
        record = simulate(runs[token]).record()
        add_figure(pack, token, record, find_slot(record), unclaimed)


class _Budget:
    """What a page has room and time for. A side that several trials share is counted once."""

    def __init__(self) -> None:
        self._taken: dict[str, tuple[Cost, float, int]] = {}  # with its ties and its runs

    def take(self, trial: Trial) -> str:
        """Count a trial in, or say why not."""
        runs, taken = trial.replicates or 1, dict(self._taken)
        for side in trial.sides:
            alone = Trial((side,), trial.replicates, trial.version)
            taken[alone.token()] = alone.cost(), size_of(side).ties * runs, runs
        costs, ties, counts = zip(*taken.values(), strict=True)
        if sum(cost.seconds for cost in costs) > MOST_SECONDS or sum(counts) > MOST_RUNS:
            return _TOO_LONG.format(duration_in_words(trial.cost().seconds))
        if sum(ties) > MOST_TIES:
            return _TOO_LARGE
        self._taken = taken
        return ""


def _without_results(parts: Parts) -> str:
    """How claims.js knows a token's evidence, whatever it claims."""
    return "&".join(map("=".join, [("v", str(parts.version)), *parts.pairs]))


def _packed(trial: Trial, pack: Pack) -> dict[str, Any]:
    rows: list[Sequence[Parameters]] = [trial.sides]
    if trial.replicates:
        seeds = replicate_seeds(trial.sides[0], trial.replicates)
        rows = [[side.changed(seed=seed) for side in trial.sides] for seed in seeds]
    return {
        "runs": [[pack.add_run(side.loaded()) for side in row] for row in rows],  # by (seed, side)
        "isOneRun": trial.is_one_run,
        "studentsT": [students_t(freedom, CONFIDENCE) for freedom in range(1, len(rows))],
        "questions": {},
    }


def _question(trial: Trial, text: str) -> dict[str, Any]:
    part, claim = split_question(trial.question(text))
    first = trial.sides[0].loaded()
    names = society_names(first, build_graph(first))
    labels = trial.sides_in_words() if trial.is_comparison else ("",)
    return {
        "title": capital(subject_in_words(claim, trial.worded_games, names)),
        "part": part,
        "statistic": claim.statistic,
        "isShare": is_share(claim, trial.sides[0].games),
        "isDifference": trial.kind(text)[1],
        "sides": [
            _of_side(claim, side) | {"label": label, "events": marks_of(side, names)}
            for side, label in zip(trial.sides, labels, strict=False)
        ],
    }


def _of_side(claim: Claim, side: Parameters) -> dict[str, Any]:
    return {"subject": subject_of(claim, side.effective().games), "window": claim.window(side.steps)}
