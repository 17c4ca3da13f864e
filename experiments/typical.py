"""Which seed of a named scenario is typical. Run this module to list them."""

import numpy as np

from memetics.parameters.presets import SCENARIOS
from memetics.parameters.scenarios import parameters_for
from memetics.runs.simulate import simulate

SEEDS = range(1, 21)


def typical_seed(scenario: str) -> int:
    """The seed that ranks most centrally in deception's peak, cooperation's low, their steps, and the end.

    In chess it is the most central in peace, over each fifth of the run.
    """
    features = np.array([_features(scenario, seed) for seed in SEEDS])
    # Tied runs share a rank, so a feature that never varies favours nobody.
    ranks = np.sign(features[:, None] - features[None, :]).sum(axis=1)
    return SEEDS[int(np.argmin((ranks**2).sum(axis=1)))]


def _features(scenario: str, seed: int) -> list[float]:
    measures = simulate(parameters_for(scenario, seed=seed)).history.measures()
    if "peace" in measures:
        return [float(np.nanmean(fifth)) for fifth in np.array_split(measures["peace"], 5)]
    cooperation, deception = (np.nan_to_num(measures[name]) for name in ("cooperation", "deception"))
    return [
        deception.max(),
        int(deception.argmax()),
        cooperation.min(),
        int(cooperation.argmin()),
        cooperation[-len(cooperation) // 10 :].mean(),
    ]


if __name__ == "__main__":
    for name in SCENARIOS:
        print(name, typical_seed(name))
