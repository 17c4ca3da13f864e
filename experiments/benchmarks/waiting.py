"""How long users wait for whole commands, by the clock."""

from functools import cache

from memetics.experiments.benchmarks.timing import run_python
from memetics.experiments.essay import ESSAY
from memetics.parameters.presets import DEFAULT_SCENARIO

_SEED = ("--seed", "1")
COMMANDS = {
    "The default run, saved with its figure": ("run", *_SEED),
    "The same at Fysigunkus": ("run", "--game", "fysigunkus", *_SEED),
    "The same at chess": ("run", "--game", "chess", *_SEED),
    "The default run with 10,000 agents": ("run", "--agents", "10000", *_SEED),
    "`why` of the default scenario": ("analyse", "why", DEFAULT_SCENARIO.name),
    "`robust` of it": ("analyse", "robust", DEFAULT_SCENARIO.name),
    "Publishing the example essay": ("publish", str(ESSAY), "--to", "essay.html"),
}


def seconds(arguments: tuple[str, ...]) -> float:
    _compile_for(arguments)
    return run_python("-m", "memetics", *arguments).seconds


@cache
def _compile_for(arguments: tuple[str, ...]) -> None:
    run_python("-m", "memetics", *arguments)
