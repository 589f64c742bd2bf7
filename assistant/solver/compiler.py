"""A program that turns the kernel into an object file, and writes that to standard output.

`local_code` runs it once, in a process of its own, so that no other ever imports Numba. An
installer's build gives it two arguments, LLVM's names for a system and a processor, and links
the result into a library.
"""

import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from assistant.game import deals
from assistant.solver import kernel
from assistant.solver.addresses import Address
from assistant.solver.kernel import entry
from assistant.solver.kernel.depth_first import Proof
from assistant.solver.kernel.positions import Game
from assistant.solver.kernel.search import Search
from assistant.solver.local_code import processor
from assistant.solver.machine_code import SYMBOL
from assistant.solver.records import layout

# The kernel neither allocates nor raises. With these options, the result therefore needs nothing
# of Numba or Python in order to run.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def main() -> None:
    module = _translated()
    target = _for_a_library(*sys.argv[1:]) if sys.argv[1:] else processor()
    module.triple, module.data_layout = target.triple, str(target.target_data)
    _optimise(module, target)
    if needs := _outside_functions(module):
        sys.exit(f"the kernel must stand alone, but it calls {needs}")
    sys.stdout.buffer.write(target.emit_object(module))


def _for_a_library(triple: str, cpu: str) -> llvm.TargetMachine:
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(cpu, opt=3, reloc="pic", codemodel="small")


def _translated() -> llvm.ModuleRef:
    """The kernel in LLVM's language, with `entry.run` as a C function named `SYMBOL`."""
    for function in _kernel_functions():
        register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function)
    signature = numba.int64(numba.int64, *(Address(layout(each)) for each in (Game, Search, Proof)))
    compiled = numba.cfunc(signature, **_OPTIONS)(entry.run)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    module.get_function(compiled.native_name).name = SYMBOL
    return module


def _optimise(module: llvm.ModuleRef, target: llvm.TargetMachine) -> None:
    """Once, as a whole. Every function is inlined, so being small costs nothing."""
    for function in module.functions:
        if not function.is_declaration and function.name != SYMBOL:
            function.linkage = "internal"
            function.add_function_attribute("alwaysinline")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = False  # the loops are too short to gain by it
    builder = llvm.create_pass_builder(target, tuning)
    builder.getModulePassManager().run(module, builder)


def _outside_functions(module: llvm.ModuleRef) -> list[str]:
    """LLVM would end the process that loaded the code, if it could not find one of them."""
    declared = (function.name for function in module.functions if function.is_declaration)
    return [name for name in declared if not name.startswith("llvm.")]


def _kernel_functions() -> Iterator[Callable[..., Any]]:
    listed = pkgutil.iter_modules(kernel.__path__, f"{kernel.__name__}.")
    for module in (deals, *(import_module(each.name) for each in listed)):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                yield function


if __name__ == "__main__":
    main()
