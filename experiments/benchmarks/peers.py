"""The same processes in Memetics and in two other libraries. It needs `uv sync --group benchmarks`.

Each side runs warm, on one thread and on one shared graph, and its time includes setting each run up.
"""

import time
from collections.abc import Callable
from math import ceil, exp

import networkx as nx
import numpy as np
from scipy.stats import ttest_ind

from memetics.engines.population import build_graph
from memetics.engines.simulation import Simulation
from memetics.experiments.benchmarks.timing import require
from memetics.graphs.social import SocialGraph
from memetics.graphs.supplied import to_networkx
from memetics.parameters.schema import Parameters
from memetics.runs.many_seeds import run_to_end

_FALSE_ALARM = 1e-4  # the chance that two equal processes are said to disagree

Run = Callable[[int], float]  # from a seed to an outcome, such as the last share of cooperators


def against_egttools() -> dict[str, float]:
    """Seconds for 8 runs of 400 steps, beside EGTtools' C++ `NetworkSync`.

    The game is the weak prisoner's dilemma with a temptation of 1.02, among 10,000 agents on a square
    lattice, with total payoffs and synchronous Fermi imitation at a noise of 0.1. EGTtools skips a pair
    with equal strategies, so its time depends on the mix. Here both persist, with about 15% cooperators.
    """
    import egttools
    from egttools.behaviors.NormalForm.TwoActions import Cooperator, Defector
    from egttools.numerical.structure import NetworkSync

    parameters = _on_a_lattice(10_000, steps=400, matrix=(1, 0, 1.02, 0), tally="total", selection=10)
    graph: SocialGraph = parameters.graph
    neighbours = nx.to_dict_of_lists(to_networkx(graph))
    reward, sucker, temptation, punishment = parameters.matrix
    strategies = [Defector(), Cooperator()]
    payoffs = np.array([[punishment, temptation], [sucker, reward]], float)
    game = egttools.games.NormalFormNetworkGame(1, payoffs, strategies)
    mutation, cache_size = 0.0, 1000  # there are only ten kinds of neighbourhood to cache

    def peer(seed: int) -> float:
        egttools.Random.seed(seed)
        network = NetworkSync(len(strategies), parameters.selection, mutation, neighbours, game, cache_size)
        network.initialize_state(np.full(2, graph.agents // 2, np.uint64))
        for _ in range(parameters.steps):
            network.update_population()
        return int(network.mean_population_state()[1]) / graph.agents

    return _race(_ours(parameters), peer, runs=8)


def against_axelrod(to_fixation: bool) -> dict[str, float]:
    """Seconds for 12 runs, until one strategy is left or for 64 updates, beside Axelrod's `MoranProcess`.

    It is birth-death updating of the prisoner's dilemma among 64 agents on a square lattice, with one turn
    a match and a fitness of exp(mean payoff). Axelrod plays every match before each update. Memetics draws
    the parent by rejection, which has the same law and needs fewer matches. Axelrod stops at the very
    update of fixation, and Memetics at the end of that step of 64.
    """
    import axelrod

    parameters = _on_a_lattice(64, steps=1, matrix=(3, 0, 5, 1), rule="birth-death", selection=1)
    graph: SocialGraph = parameters.graph
    degree = 2 * len(graph.ties) / graph.agents
    lattice = axelrod.graph.Graph(graph.ties.tolist())
    game, cache = axelrod.Game(*parameters.matrix), axelrod.DeterministicCache()

    def process_for(seed: int) -> axelrod.MoranProcess:
        places = np.random.default_rng(seed).permutation(graph.agents)
        return axelrod.MoranProcess(
            [axelrod.Cooperator() if place % 2 else axelrod.Defector() for place in places],
            turns=1,
            game=game,
            deterministic_cache=cache,
            interaction_graph=lattice,
            reproduction_graph=lattice,  # or a parent could replace itself
            fitness_transformation=lambda total: exp(parameters.selection * total / degree),
            stop_on_fixation=False,
            seed=seed,
        )

    def peer_share(seed: int) -> float:
        process = process_for(seed)
        for _ in range(parameters.steps * graph.agents):
            next(process)
        return process.population_distribution()["Cooperator"] / graph.agents

    def peer_steps(seed: int) -> float:
        process, updates = process_for(seed), 0
        while len(process.population_distribution()) > 1:
            next(process)
            updates += 1
        return ceil(updates / graph.agents)

    def our_steps(seed: int) -> float:
        simulation = Simulation(parameters.changed(seed=seed), threads=1, snapshots=False)
        while simulation.state.memes.min() != simulation.state.memes.max():
            simulation.advance()
        return simulation.step

    return _race(our_steps, peer_steps, 12) if to_fixation else _race(_ours(parameters), peer_share, 12)


def _on_a_lattice(agents: int, **values: object) -> Parameters:
    start = "0.5:cooperate,0.5:defect"
    shared = Parameters(game="matrix", split=1, mutation=0, seed=0, start=start, **values)
    return shared.changed(graph=build_graph(shared.changed(graph="lattice", agents=agents)))


def _ours(parameters: Parameters) -> Run:
    def run(seed: int) -> float:
        simulation = run_to_end(parameters.changed(seed=seed), threads=1)
        return float(simulation.history.measures(-1, only=["cooperation"])["cooperation"][0])

    return run


def _race(ours: Run, peer: Run, runs: int) -> dict[str, float]:
    """The sides take turns, so that a busy moment of the machine falls on both."""
    sides = {"ours": ours, "peer": peer}
    seconds = dict.fromkeys(sides, 0.0)
    outcomes: dict[str, list[float]] = {name: [] for name in sides}
    for run in sides.values():
        run(0)
    for seed in range(1, runs + 1):
        for name, run in sides.items():
            started = time.perf_counter()
            outcomes[name].append(run(seed))
            seconds[name] += time.perf_counter() - started
    require(all(len(set(values)) > 1 for values in outcomes.values()), f"all runs ended alike, {outcomes}")
    agree = ttest_ind(*outcomes.values(), equal_var=False).pvalue > _FALSE_ALARM
    require(agree, f"the two libraries disagree, {outcomes}")
    return seconds
