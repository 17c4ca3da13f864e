"""Run the checks."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import numpy as np
from numpy.typing import NDArray

from memetics.core.errors import unknown
from memetics.core.progress import Progress
from memetics.engines.fast import thread_count
from memetics.engines.fixation import fixation
from memetics.engines.simulation import Simulation
from memetics.experiments.calibration.cases import CASES, Case, Check
from memetics.experiments.calibration.results import Calibration, Result
from memetics.parameters.schema import Parameters
from memetics.records.atomic_write import AnyPath, as_path, check_writable
from memetics.runs.many_seeds import replicate_seeds, stopping
from memetics.sweeps.intervals import estimate

_SETTLED = 5  # a level is the mean over the last fifth of the steps
_STRETCH = 64  # steps between looks at whether a run can stop


def calibrate(
    cases: str | Iterable[str] | None = None,
    *,
    quick: bool = False,
    out: AnyPath | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Calibration:
    """Compare the engine with published results: all of them, or the cases named.

    `quick` runs small versions, with fewer agents, steps and trials. The seeds are fixed, so the results
    never vary. Figures are saved in the folder `out`. `progress` is told the checks done, and their count.
    """
    checks = [(case, check) for case in cases_named(cases) for check in case.checks(quick)]
    if out is not None:
        check_writable(as_path(out) / "calibration.png")
    calibration = Calibration(run_checks(checks, threads, progress), quick)
    if out is not None:
        calibration.save_figures(out)
    return calibration


def cases_named(names: str | Iterable[str] | None) -> list[Case]:
    """The cases with these names, in their usual order. No names give all."""
    given = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    wanted = [str(name).strip().lower() for name in given if name is not None]
    for name in wanted:
        if name not in CASES:
            raise unknown("case", name, CASES)
    return [case for name, case in CASES.items() if name in wanted or not wanted]


def run_checks(
    checks: Sequence[tuple[Case, Check]], threads: int | None = None, progress: Progress | None = None
) -> tuple[Result, ...]:
    """Run checks side by side, each on one thread."""
    abandoned = Event()
    pool = ThreadPoolExecutor(thread_count(threads))
    try:
        futures = [
            pool.submit(_chance if check.is_fixation else _level, case, check, stopping(abandoned.is_set))
            for case, check in checks
        ]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            if progress:
                progress(done, len(futures))
        return tuple(future.result() for future in futures)
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def _chance(case: Case, check: Check, progress: Progress) -> Result:
    trials = fixation(check.parameters, check.repeats, threads=1, progress=progress)
    return Result(case, check, trials.chance("cooperate"), *trials.interval("cooperate"), trials.undecided)


def _level(case: Case, check: Check, progress: Progress) -> Result:
    parameters = check.parameters
    seeds = replicate_seeds(parameters, check.repeats)
    courses = np.array([_course(parameters.changed(seed=seed), progress) for seed in seeds])
    levels = courses[:, -(parameters.steps // _SETTLED) :].mean(axis=1)
    ours = estimate(levels.tolist(), is_share=True)
    return Result(case, check, ours.mean, ours.ci_low, ours.ci_high, course=courses.mean(axis=0))


def _course(parameters: Parameters, progress: Progress) -> NDArray[np.float64]:
    """Cooperation at each step. With no mutation, nothing changes once all play alike, so the run stops."""
    run = Simulation(parameters, threads=1, snapshots=False)
    while run.step < parameters.steps and (parameters.mutation or np.ptp(run.state.memes)):
        run.advance(min(_STRETCH, parameters.steps - run.step), progress)
    return np.pad(run.history.measures()["cooperation"], (0, parameters.steps - run.step), mode="edge")
