"""Where the findings' sweeps and experiments are made. All are kept, so that rewording costs no new runs."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from memetics.analysis.report import Report
from memetics.analysis.runs.reruns import Reruns
from memetics.analysis.runs.robust import robust
from memetics.analysis.runs.why import why
from memetics.core.errors import InputError
from memetics.experiments.findings.endings import Ending, ending
from memetics.experiments.findings.transplants import Transplant, transplants
from memetics.parameters.presets import DEFAULT_SCENARIO, SCENARIOS
from memetics.parameters.scenarios import parameters_for
from memetics.parameters.schema import Parameters
from memetics.parameters.tokens import write_token
from memetics.records.claims import read_claim
from memetics.runs.resolve import resolve
from memetics.sweeps.intervals import Estimate, estimate
from memetics.sweeps.outcomes import outcome_of
from memetics.sweeps.results import Sweep
from memetics.sweeps.running import sweep

HERE = Path(__file__).resolve().parent

_SEEDS = 20

Found = TypeVar("Found")


def run_token(scenario: str = DEFAULT_SCENARIO.name, /, **values: Any) -> str:
    """A scenario on its typical seed, with any other values."""
    return write_token(parameters_for(scenario, seed=SCENARIOS[scenario].seed, **values))


class Lab:
    """Delete its folder after a change to `why` or `robust`."""

    def __init__(self, folder: Path, workers: int | None = None) -> None:
        self.folder, self.workers = folder, workers

    def sweep(self, file: Path) -> Sweep:
        """A sweep with all its runs. One is made again, in case the rules have changed since it was kept."""
        print(f"Sweeping {file.name}…", file=sys.stderr)
        out = self.folder / file.stem
        result = sweep(file, out=out, workers=self.workers, figures=False, progress=sys.stderr.isatty())
        if not result.finished:
            raise InputError(f"Some runs of {file} failed.")
        plan = result.plan
        if outcome_of(plan.parameters(plan.cells[-1])).digest != result.runs["digest"].iloc[-plan.replicates]:
            raise InputError(f"The runs in {out} no longer repeat. Delete that folder, and try again.")
        return result

    def why(self, run: str, measure: str | None = None) -> Report:
        return self._kept(why, run, measure)

    def robust(self, run: str, claim: str, versus: str | None = None) -> Report:
        return self._kept(robust, run, claim, versus)

    def means(self, run: str, *claims: str) -> list[Estimate]:
        """Each claim's mean over 20 seeds. They must be shares."""
        return self._kept(_means, run, *claims)

    def endings(self, sweep: Sweep, case: str) -> list[Ending]:
        """How each run of one of a sweep's cases ended. The runs are made again for that."""
        plan = sweep.plan
        cell = next(cell for cell in plan.cells if cell["case"] == case)
        return [self._kept(ending, write_token(plan.parameters(cell, n))) for n in range(plan.replicates)]

    def transplants(self, run: Parameters) -> dict[int, Transplant]:
        return self._kept(transplants, write_token(run))

    def _kept(self, analysis: Callable[..., Found], *arguments: str | None) -> Found:
        file = (
            self.folder / f"{analysis.__name__}-{hashlib.sha256(repr(arguments).encode()).hexdigest()[:12]}"
        )
        if not file.exists():
            print(f"Asking {analysis.__name__} of {arguments[0]}…", file=sys.stderr)
            self.folder.mkdir(parents=True, exist_ok=True)
            file.write_bytes(pickle.dumps(analysis(*arguments)))
        return pickle.loads(file.read_bytes())


def _means(run: str, *claims: str) -> list[Estimate]:
    base, asked = resolve(run).parameters, list(map(read_claim, claims))
    reruns = Reruns(base, asked, _SEEDS)
    reruns.extend([base], _SEEDS)
    return [estimate(reruns.values(base, claim), is_share=True) for claim in asked]
