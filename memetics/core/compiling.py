"""How one text of a rule runs both in Python and compiled.

Rules are free functions over whole numbers, named tuples and arrays of signed types. Mark one with
`@rule` and it stays an ordinary Python function that compiled code can call too. `compiled` makes the
entry point that Python calls to run rules at full speed.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import overload, register_jitable

from memetics.core.kernel_cache import keep_on_disk
from memetics.core.rule_pipeline import RulePipeline, VectorPipeline

F = TypeVar("F", bound=Callable[..., Any])

_LIBRARY = Path(__file__).parents[1]
_SHARED_RULES = ("core/*.py", "games/**/*.py", "dynamics/*.py")
_ONLY_CALLED: Any = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "pipeline_class": RulePipeline}
_INLINED: Any = {"forceinline": True, **_ONLY_CALLED}


def rule(function: F) -> F:
    """Mark a rule. Compiled callers get it inlined, so its arguments cost nothing to pass."""
    return register_jitable(**_INLINED)(function)


def large_rule(function: F) -> F:
    """Mark a rule that is long and called from several places: inlining it would slow compiling."""
    return register_jitable(forceinline=False, **_ONLY_CALLED)(function)


def vector_rule(function: F) -> F:
    """Mark a rule none of whose arrays overlap. Told so, the compiler can look up several entries at once."""
    return register_jitable(**_INLINED | {"pipeline_class": VectorPipeline})(function)


def compiles_as(function: Callable[..., Any]) -> Callable[[F], F]:
    """Give `function` a compiled form. The decorated chooser takes Numba types and returns that form."""
    return cast(Callable[[F], F], overload(function, jit_options=_INLINED, strict=False))


def index(number: Any) -> int:
    """An array's entry as an index. Told that it is not negative, compiled code checks it no more."""
    return int(number)


compiles_as(index)(lambda number: lambda number: number & 0x7FFFFFFF)


def method(function: F) -> F:
    """Let compiled code call `function(owner, ...)`, whose body calls the owner's method of that name.

    Numba compiles no methods, but it knows a named tuple's class and can pick the method while compiling.
    """
    compiles_as(function)(lambda owner, *rest: getattr(owner.instance_class, function.__name__))
    return function


def compiled(function: F, *, allocates: bool = False) -> F:
    """The compiled entry point of a rule: cached on disk, and free to run beside other threads.

    Unless it `allocates`, it can make no arrays, and in return pays for no reference counting.
    """
    # Numba's cache looks only at the entry point's own file. With a hash of every rule in the name,
    # an edit to any of them gives a new cache entry.
    twin = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__)
    twin.__qualname__ = f"{function.__name__}_{rules_hash(Path(function.__code__.co_filename).parent)}"
    unlisted: Any = {"no_cfunc_wrapper": True, "_nrt": allocates}
    kernel: Any = njit(nogil=True, error_model="numpy", **unlisted)(twin)
    keep_on_disk(kernel)
    return cast(F, kernel)


@cache
def rules_hash(folder: Path = _LIBRARY) -> str:
    """A hash of the library's rules and those in `folder`, for keying whatever is derived from them.

    It covers each file that imports this module, and each game's `game.py` and `house.py`. Rules must
    take their constants from such files.
    """
    paths = {path for pattern in _SHARED_RULES for path in _LIBRARY.glob(pattern)} | set(folder.glob("*.py"))
    digest = hashlib.sha256()
    for path in sorted(path for path in paths if path.stem.isidentifier()):  # not a copy, as `rules (1).py`
        source = path.read_bytes()
        if b"memetics.core.compiling" in source or path.name in ("game.py", "house.py"):
            digest.update(source)
    return digest.hexdigest()[:12]
