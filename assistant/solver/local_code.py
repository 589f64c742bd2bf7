"""The kernel as compiled on this machine, for an installation from source.

It is kept on disk, and loaded in a tenth of the time that Numba would take. That needs no linker.
"""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from assistant.runtime.processes import start_module

_SOLVER = Path(__file__).parent
_SOURCES = (
    *sorted(_SOLVER.glob("kernel/*.py")),
    *(_SOLVER / f"{name}.py" for name in ("addresses", "compiler", "records", "weights")),
    Path(__file__),
    _SOLVER.parent / "game" / "deals.py",
)
_DIGEST_SIZE = hashlib.sha256().digest_size


def is_compiled() -> bool:
    return _engine.cache_info().currsize > 0 or _stored_code() is not None


def address_of(symbol: str) -> int:
    """The kernel is compiled first, if it has to be."""
    return int(_engine().get_function_address(symbol))


@cache
def _engine() -> llvm.ExecutionEngine:
    """It owns the code, so it must live as long as the process."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), processor())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_stored_code() or _new_code()))
    engine.finalize_object()
    return engine


def _new_code() -> bytes:
    """With no place to keep it, every process compiles for itself."""
    code = _compile()
    for file in _cache_files():
        with suppress(OSError):
            _store(code, file)
            break
    return code


def _compile() -> bytes:
    """Numba optimises each function over again for every caller, so it is told to leave that."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    with start_module(
        "assistant.solver.compiler",
        env=settings | {"NUMBA_OPT": "0"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as compiler:
        code, complaint = compiler.communicate()
    if compiler.returncode:
        raise RuntimeError(f"cannot compile the solver:\n{complaint.decode(errors='replace')}")
    return code


def _store(code: bytes, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.write_bytes(hashlib.sha256(code).digest() + code)
        draft.replace(file)


def _stored_code() -> bytes | None:
    """A damaged file would crash the process, so it counts as none."""
    for file in _cache_files():
        with suppress(OSError):
            stored = file.read_bytes()
            digest, code = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
            if hashlib.sha256(code).digest() == digest:
                return code
    return None


def _cache_files() -> Iterator[Path]:
    name = f"kernel-{_fingerprint()}.bin"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, name)
    else:
        yield _SOLVER / "__pycache__" / name
    import platformdirs

    yield platformdirs.user_cache_path("freecell-assistant", appauthor=False) / name


def _fingerprint() -> str:
    """Code from other sources, or for another processor, is never loaded."""
    made_of = [source.read_bytes() for source in _SOURCES]
    made_for = llvmlite.__version__, llvm.get_process_triple(), _processor_traits()
    return hashlib.sha256(repr((made_of, made_for)).encode()).hexdigest()[:16]


def processor() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor_traits(), opt=3, jit=True)


def _processor_traits() -> tuple[str, str]:
    """Its name, and the instructions that it has, where the system tells."""
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return llvm.get_host_cpu_name(), ""
