"""Compiling the engine to WebAssembly, with the LLVM that Numba brings. It needs no linker.

Numba's code is taken before it is optimised, since that would bake in pointers of 8 bytes. Numba reads that
setting once, so the work is done in a process of its own.
"""

import hashlib
import os
import pickle
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numba

from memetics.core.cached_files import cache_folder, load_checked, save_checked
from memetics.core.compiling import rules_hash
from memetics.engines.browser.world import World, act

_TARGET = "wasm32-unknown-unknown"
_BUILDING = "Building the engine for the browser. Later pages skip this wait."
_CHILD = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from memetics.engines.browser.build import compile_here; "
    "sys.stdout.buffer.write(compile_here(pickle.load(sys.stdin.buffer)))"
)
_built: dict[Path, bytes] = {}


def engine_for(world: World, placing: Any) -> bytes:
    """The module that can run this world. There is one for each mix of games, played or looked up."""
    arguments = 0, 0, world, placing
    kind = hashlib.sha256(f"{numba.typeof(arguments)} {numba.__version__} {_sources()}".encode()).hexdigest()
    path = cache_folder() / f"engine-{kind[:16]}.wasm"
    if path not in _built:
        if (module := load_checked(path)) is None:
            print(_BUILDING, file=sys.stderr)
            save_checked(path, module := _compile_apart(arguments), "engine-*.wasm")
        _built[path] = module
    return _built[path]


@cache
def _sources() -> str:
    here = Path(__file__).parent
    return rules_hash(here) + rules_hash(here.parent) + Path(__file__).read_text(encoding="utf-8")


def _compile_apart(arguments: tuple[Any, ...]) -> bytes:
    done = subprocess.run(
        [sys.executable, "-P", "-c", _CHILD],
        input=pickle.dumps(sys.path) + pickle.dumps(arguments),
        env=os.environ | {"NUMBA_OPT": "0"},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        fault = done.stderr.decode(errors="replace").strip()[-2000:]
        raise RuntimeError(f"The engine for the browser could not be built:\n{fault}")
    return done.stdout


def compile_here(arguments: tuple[Any, ...]) -> bytes:
    """The module, if Numba has been told not to optimise. It exports `act`, and imports its memory."""
    from llvmlite import binding as llvm

    _spare_native_work()
    unlisted: Any = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
    kernel: Any = numba.njit(error_model="numpy", **unlisted)(act)
    types = tuple(map(numba.typeof, arguments))
    kernel.compile(types)
    text, name = kernel.overloads[types].library.get_llvm_str(), kernel.overloads[types].fndesc.llvm_func_name

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TARGET).create_target_machine(
        opt=2, reloc="static", codemodel="default"
    )
    text = re.sub(r"(?m)^target (datalayout|triple) = .*$", "", text)
    entry = rf'(?m)^(define .*@"?{re.escape(name)}"?\(.*\)).*\{{$'
    text = re.sub(entry, r'\1 "wasm-export-name"="act" {', text)
    module = llvm.parse_assembly(
        f'target datalayout = "{machine.target_data}"\ntarget triple = "{_TARGET}"\n{text}'
    )
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=2))
    passes.getModulePassManager().run(module, passes)
    return _without_linking_notes(machine.emit_object(module))


def _spare_native_work() -> None:
    """Even so Numba would inline, and make machine code of, each rule on its way. Here none of that is run.

    The names are its private ones. If they change, the build takes several times as long, and no worse.
    """
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    for owner, names in (
        (JITCodeLibrary, ("_optimize_functions", "_optimize_final_module", "_finalize_specific")),
        (JITCPUCodegen, ("_add_module", "set_env")),
    ):
        for name in names:
            setattr(owner, name, lambda *arguments: None)


def _without_linking_notes(module: bytes) -> bytes:
    """Those are the custom sections, which have the id 0. Each section gives its length in LEB128."""
    kept, start = [module[:8]], 8
    while start < len(module):
        body, length = start + 1, 0
        while True:
            length |= (module[body] & 0x7F) << 7 * (body - start - 1)
            body += 1
            if module[body - 1] < 0x80:
                break
        kept += [module[start : body + length]] if module[start] else []
        start = body + length
    return b"".join(kept)
