"""When compiling is worth its wait. No result depends on any of this."""

import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from memetics.core.kernel_cache import is_compiled

# A process compiles the loops that play in pairs once it has been asked for so many rounds. They take longer
# to compile than those that play one by one, which a first run therefore uses.
WORTH_PAIRS = 2_000_000
_COMPILER = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "import gc; gc.disable(); work, *arguments = pickle.load(sys.stdin.buffer); work(*arguments)"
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
def in_another_process(*call: Any) -> Iterator[subprocess.Popen[bytes] | None]:
    """Start a call that fills the cache, and end it with the block. If that fails, only time is lost."""
    with ExitStack() as stack:
        process = None
        with suppress(OSError):
            quiet: Any = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
            command = [sys.executable, "-P", "-c", _COMPILER]
            process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, **quiet))
            stack.callback(process.kill)
            assert process.stdin
            with process.stdin as pipe:
                pipe.write(pickle.dumps(sys.path) + pickle.dumps(call))
        yield process


@contextmanager
def compiling_elsewhere(*call: Any) -> Iterator[None]:
    """Until another process has made such a call, the rules run here as Python."""
    global _compiler
    with in_another_process(*call) as _compiler:
        yield


def is_compiling_elsewhere() -> bool:
    return _compiler is not None and _compiler.poll() is None
