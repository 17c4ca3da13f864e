"""Numba's cache on disk, made harmless: whatever befalls it, a kernel is at worst compiled again.

Numba unpickles its files unchecked and runs the machine code in them, so here each ends with a checksum.
"""

import hashlib
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from numba import typeof
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler_lock import global_compiler_lock

_COMPILING = "Compiling the rules for this machine."
_NO_CACHE = "so the next run compiles them again. To keep them, set NUMBA_CACHE_DIR to a writable folder."
_CHECKSUM_BYTES = 32
_LONGEST_WAIT = 300  # seconds, for another process to compile the same kernel

_said: set[str] = set()


def keep_on_disk(kernel: Any) -> None:
    """Give a kernel a cache, if there is a place for one."""
    try:
        kernel._cache = _Cache(kernel.py_func, kernel.targetoptions["_nrt"])
    except (RuntimeError, OSError):  # Numba found no folder that it can write
        kernel.has_no_cache = True
        return
    lock = Path(kernel.stats.cache_path, f"{kernel.py_func.__name__}.lock")
    kernel.compile = partial(_one_process_at_a_time, kernel.compile, lock)


def is_compiled(kernel: Any, *arguments: Any) -> bool:
    """Whether a kernel is in memory or on disk for these arguments, or with none for any."""
    if kernel.overloads and not arguments:
        return True
    cache = kernel._cache
    stored = cache._cache_file._load_index() if isinstance(cache, _Cache) else ()
    signatures = [*kernel.overloads, *(key[0] for key in stored)]
    return tuple(map(typeof, arguments)) in signatures if arguments else bool(signatures)


def compile_quietly() -> None:
    """Say nothing of compiling in this process, because another speaks for it."""
    _said.update((_COMPILING, _NO_CACHE))


def _one_process_at_a_time(compile: Callable[[Any], Any], lock: Path, signature: Any) -> Any:
    """The second process waits, and finds the kernel in the cache. With no lock, both compile it."""
    from filelock import FileLock

    with global_compiler_lock, ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(lock, timeout=_LONGEST_WAIT))
        return compile(signature)


class _Cache(FunctionCache):
    def __init__(self, function: Any, allocates: bool) -> None:
        super().__init__(function)
        self.allocates = allocates
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if self.allocates:
            return super().load_overload(sig, target_context)
        # Numba would first import all that it can compile, SciPy included, and set up its allocator.
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            self._save_overload(sig, data)
        except OSError as error:
            _say(f"The rules cannot be saved in {self.cache_path} ({error.strerror}), {_NO_CACHE}", _NO_CACHE)


class _CheckedFiles(IndexDataCacheFile):
    """A file that is not as it was written counts as missing, and so is written again."""

    def save(self, key: Any, data: Any) -> None:
        # Files are numbered afresh once an index is lost, so each must say which kernel it holds.
        super().save(key, (key, data))

    def load(self, key: Any) -> Any:
        held, data = super().load(key) or (None, None)
        return data if held == key else None

    def _load_index(self) -> Any:
        return super()._load_index() if self._is_sound(self._index_path) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if self._is_sound(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[io.BytesIO]:
        content = io.BytesIO()
        yield content
        with super()._open_for_write(filepath) as file:
            file.write(content.getvalue() + self._checksum(filepath, content.getvalue()))

    def _is_sound(self, path: str) -> bool:
        try:
            stored = Path(path).read_bytes()
        except OSError:
            return False
        return stored[-_CHECKSUM_BYTES:] == self._checksum(path, stored[:-_CHECKSUM_BYTES])

    def _checksum(self, path: str, content: bytes) -> bytes:
        origin = ascii((Path(path).name, self._version, self._source_stamp))
        return hashlib.sha256(origin.encode() + content).digest()


def _say(words: str, *topics: str) -> None:
    if not _said.issuperset(topics):
        _said.update(topics)
        print(words, file=sys.stderr)


class _FirstCompilation(event.Listener):
    """Says once in a process why there is a wait. Numba sends this event only when its cache misses."""

    def on_start(self, started: event.Event) -> None:
        kernel = started.data["dispatcher"]
        if not kernel.py_func.__module__.startswith("memetics."):
            return
        if isinstance(kernel._cache, _Cache):
            _say(f"{_COMPILING} Later runs skip this wait.", _COMPILING)
        elif hasattr(kernel, "has_no_cache"):  # and is not one of the rules that a kernel calls
            _say(f"{_COMPILING} There is no place for a cache, {_NO_CACHE}", _COMPILING, _NO_CACHE)

    def on_end(self, ended: event.Event) -> None:
        """Nothing to say at the end."""


event.register("numba:compile", _FirstCompilation())
