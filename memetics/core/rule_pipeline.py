"""Compiling a rule only as far as LLVM's code, which the kernel that calls it then takes in.

Left to itself, Numba would optimise every rule, with all that it calls, and make machine code of it that is
never run. That is half of the wait. The names with an underscore are Numba's private ones.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _WithoutMachineCode(JITCodeLibrary):
    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, name: str, environment: Any) -> None:
        """The `codegen` would write this into the machine code."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Unoptimised(_WithoutMachineCode):
    """Nor does it take in the rules that it calls, which each of its callers would then copy again."""

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        whole = _WithoutMachineCode(self._codegen, "rules")
        for library in self._called({}):
            is_own = isinstance(library, _Unoptimised)
            module = library._final_module if is_own else library._get_module_for_linking()
            whole._final_module.link_in(module, preserve=True)
        whole._finalized = True
        return whole._get_module_for_linking()

    def _called(self, found: dict[Any, None]) -> dict[Any, None]:
        """Itself, and after it each library that it needs."""
        found[self] = None
        for library in self._linking_libraries:
            if isinstance(library, _Unoptimised) and library not in found:
                library._called(found)
            found[library] = None
        return found


class RulePipeline(Compiler):
    """Numba's own, into a library that is only ever linked."""

    library: Any = _Unoptimised

    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any, **named: Any) -> None:
        super().__init__(typing, target, self.library(target.codegen(), "rule"), *rest, **named)


class VectorPipeline(RulePipeline):
    """For a rule whose arrays do not overlap. It is optimised by itself, since inlining would forget that."""

    library = _WithoutMachineCode

    def define_pipelines(self) -> Any:
        self.state.flags = self.state.flags.copy()
        self.state.flags.noalias = True
        return super().define_pipelines()
