"""How long users wait for whole commands, by the clock."""

from functools import cache

from memetics.experiments.benchmarks.timing import run_python
from memetics.experiments.essay import ESSAY

_SEED = ("--seed", "1")
_TUTORIALS_RUN = "memetics:v=1&seed=9&digest=62a089c7b785"
COMMANDS = {
    "The default run, saved with its figure": ("run", *_SEED),
    "The same at Fysigunkus": ("run", "--game", "fysigunkus", *_SEED),
    "The same at chess": ("run", "--game", "chess", *_SEED),
    "The default run with 10,000 agents": ("run", "--agents", "10000", *_SEED),
    "`why` of a default run": ("analyse", "why", _TUTORIALS_RUN),
    "`robust` of one claim about it": ("analyse", "robust", _TUTORIALS_RUN, "--claim", "cooperation@low<0.7"),
    "Publishing the example essay": ("publish", str(ESSAY), "--to", "essay.html"),
}


def seconds(arguments: tuple[str, ...]) -> float:
    _compile_for(arguments)
    return run_python("-m", "memetics", *arguments).seconds


@cache
def _compile_for(arguments: tuple[str, ...]) -> None:
    run_python("-m", "memetics", *arguments)
