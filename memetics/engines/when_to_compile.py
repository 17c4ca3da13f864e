"""When compiling is worth its wait. No result depends on any of this."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memetics.core.kernel_cache import is_compiled

# A process compiles the loops that play in pairs once it has been asked for so many rounds. They take longer
# to compile than those that play one by one, which a first run therefore uses.
WORTH_PAIRS = 2_000_000
_COMPILER = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "work, *arguments = pickle.load(sys.stdin.buffer); work(*arguments)"
)

_rounds = 0
_on_disk: dict[tuple[Any, ...], bool] = {}
_compiler: subprocess.Popen[bytes] | None = None


def expect_rounds(rounds: int) -> None:
    """Count work that is about to be done."""
    global _rounds
    _rounds += rounds


def is_worth_using(kernel: Any, kinds: tuple[type, ...], *arguments: Any) -> bool:
    """Whether such a loop is compiled already, or should be now. `kinds` tell its signatures apart."""
    if _rounds >= WORTH_PAIRS:
        return True
    if (kernel, kinds) not in _on_disk:
        _on_disk[kernel, kinds] = is_compiled(kernel, *arguments)
    return _on_disk[kernel, kinds]


@contextmanager
def compiling_elsewhere(*call: Any) -> Iterator[None]:
    """Let another process make a call that fills the cache. Until it has, the rules run here as Python."""
    global _compiler
    with subprocess.Popen([sys.executable, "-P", "-c", _COMPILER], stdin=subprocess.PIPE) as _compiler:
        try:
            assert _compiler.stdin
            _compiler.stdin.write(pickle.dumps(sys.path) + pickle.dumps(call))
            _compiler.stdin.close()
            yield
        finally:
            _compiler.kill()


def is_compiling_elsewhere() -> bool:
    return _compiler is not None and _compiler.poll() is None
