"""Playing ties in pairs, and when loops are compiled, change no result."""

import os
import subprocess
import sys
import time
from unittest import mock

import pytest
from hypothesis import given, settings

import memetics
from memetics import Parameters, Simulation
from memetics.engines import fast, when_to_compile
from memetics.games.encounter import MOST_PAIRS
from memetics.parameters.tokens import read_parts, read_token
from memetics.runs.simulate import simulate
from tests.engines.test_engines import assert_engines_agree, runs
from tests.released.test_released import TOKENS

SMALL = Parameters(agents=30, steps=5, seed=1, start="random")


def digest_of(parameters, threads, in_pairs):
    with mock.patch.object(fast, "is_worth_using", lambda *arguments: in_pairs):
        return simulate(parameters, threads=threads).digest


@pytest.fixture
def in_pairs(monkeypatch):
    """The test must come to play in pairs."""
    monkeypatch.setattr(fast, "is_worth_using", asked := mock.Mock(return_value=True))
    yield
    assert asked.called


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "invents", "examples"),
    [
        ("faspeel", False, 30),
        ("faspeel", True, 15),
        ("both", False, 4),
        ("chess", False, 8),
        ("chess", True, 4),
    ],
)
def test_pairs_agree_with_the_plain_engine_on_any_threads(in_pairs, game, invents, examples):
    each = given(runs(game, False, invents))
    settings(max_examples=examples)(each(lambda run: assert_engines_agree(run.changed(luck=True))))()


@pytest.mark.slow
def test_every_stored_run_of_faspeel_repeats_in_pairs(in_pairs):
    tokens = [token for token in TOKENS.values() if read_parts(token).kind == "run"]
    asked = {token: read_token(token).parameters for token in tokens}
    played = [
        token for token, run in asked.items() if run.game == "faspeel" and run.effective().order != "random"
    ]
    assert len(played) > 20
    assert [token for token in played if not memetics.verify(token).ok] == []


@pytest.mark.slow
@pytest.mark.parametrize("values", [{}, {"slip": 0.2, "rounds": 3}, {"invention": 1, "mutation": 0.5}])
def test_more_ties_than_are_played_at_once(values):
    parameters = Parameters(agents=3 * MOST_PAIRS + 1, steps=30, seed=2, start="random", **values)
    with mock.patch.dict(fast.GRAIN, paired=100):
        digests = {digest_of(parameters, *way) for way in ((1, False), (1, True), (2, True))}
    assert len(digests) == 1


def test_pairs_are_compiled_once_enough_rounds_are_asked_for(monkeypatch):
    monkeypatch.setattr(when_to_compile, "_rounds", 0)
    monkeypatch.setattr(when_to_compile, "_on_disk", {})
    monkeypatch.setattr(when_to_compile, "is_compiled", lambda *arguments: False)
    simulation = Simulation(SMALL)
    monkeypatch.setattr(when_to_compile, "WORTH_PAIRS", 10 * len(simulation.graph.ties))
    for _ in range(10):
        simulation.advance()  # someone is watching
    simulation.advance(9)
    assert not when_to_compile.is_worth_using("kernel", ())
    simulation.advance(2)
    assert when_to_compile.is_worth_using("kernel", ())


def test_while_another_process_compiles_the_rules_run_as_python():
    kernels = dict.fromkeys(("_play", "_settle", "_change", "_study_in_passes"))
    with when_to_compile.compiling_elsewhere(time.sleep, 600), mock.patch.multiple(fast, **kernels):
        digest = simulate(SMALL).digest
    assert not when_to_compile.is_compiling_elsewhere()
    assert digest == simulate(SMALL).digest


def test_a_process_that_cannot_start_costs_only_time(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with when_to_compile.compiling_elsewhere(time.sleep, 600):
        assert not when_to_compile.is_compiling_elsewhere()


@pytest.mark.slow
def test_a_first_run_finds_the_loops_that_a_second_process_compiled(tmp_path):
    program = """
import memetics
from memetics.engines import fast
simulation = memetics.Simulation(memetics.Parameters(agents=30, steps=5, seed=1, start="random"), threads=2)
with simulation.engine.compiling_ahead() as process:
    assert process.wait() == 0
simulation.advance(5)
kernels = fast._play, fast._settle, fast._study_in_passes, fast._change
print(simulation.digest, *(len(each.stats.cache_misses) for each in kernels))
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == [simulate(SMALL).digest, "1", "0", "0", "0"]
