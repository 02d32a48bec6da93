"""The commands, as functions."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict, Unpack

from . import _core
from ._report import Report

if TYPE_CHECKING:
    from ._compiled import Compiled


class _Exported(Protocol):
    def mlir_module(self) -> str: ...


class _MlirModule(Protocol):
    @property
    def operation(self) -> Any: ...


Program: TypeAlias = str | bytes | os.PathLike[str] | _core.Graph | _Exported | _MlirModule
"""A path, MLIR text or bytes, a `Graph`, a `jax.export.Exported` or a torch-mlir module."""


Output: TypeAlias = str | os.PathLike[str] | None


class Sizes(TypedDict, total=False):
    """What you know about the inputs. Every command takes these as keyword arguments."""

    entry: str
    """The function; by default `main`, or the only public one."""
    shapes: Mapping[Any, str | Sequence[int | str | None]]
    """Sizes of arguments, by position or name: `{0: ("b", "2*n", None)}`. `None` skips one."""
    values: Mapping[Any, int | str]
    """Values of integer arguments: `{2: "k"}`."""
    dims: Mapping[str, int]
    """Fixes named sizes: `{"b": 8}`."""
    assume: str | Sequence[str]
    """Conditions: `"h % 16 == 0"`."""


class Module(str):
    """MLIR text. `remarks` says what was repaired, and why any `?` remains.

    It is empty if the command was given an `output` file, so that weights need not be held as text.
    """

    remarks: str


class ShapeWarning(UserWarning):
    """The program is legal, but probably not what was meant."""


def _to_list(texts: str | Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


def _to_options(sizes: Sizes) -> _core.SizeOptions:
    for name in sizes.keys() - Sizes.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")

    def spell(shape: str | Sequence[int | str | None]) -> str:
        return (
            shape
            if isinstance(shape, str)
            else ",".join("_" if size is None else str(size) for size in shape)
        )

    return _core.SizeOptions(
        sizes.get("entry", ""),
        [f"{argument}={spell(shape)}" for argument, shape in sizes.get("shapes", {}).items()],
        [f"{argument}={value}" for argument, value in sizes.get("values", {}).items()],
        [f"{name}={size}" for name, size in sizes.get("dims", {}).items()],
        _to_list(sizes.get("assume", ())),
    )


def _start(program: Program, sizes: Sizes) -> _core.Job:
    options = _to_options(sizes)
    is_text = isinstance(program, str) and ("\n" in program or "func.func" in program)
    if isinstance(program, str | os.PathLike) and not is_text:
        return _core.Job(program, None, options)
    if isinstance(program, _core.Graph):
        program = program.to_mlir()
    elif hasattr(program, "mlir_module"):
        program = program.mlir_module()
    elif hasattr(program, "operation"):
        program = program.operation.get_asm(enable_debug_info=True)
    if not isinstance(program, str | bytes | bytearray):
        raise TypeError(
            "expected a path, MLIR, a Graph, or what jax.export.export or "
            f"torch_mlir.fx.export_and_import returns, but got {type(program).__name__}"
        )
    return _core.Job(
        "<program>", program.encode() if isinstance(program, str) else bytes(program), options
    )


def _warn(job: _core.Job) -> None:
    if "warning: " in job.diagnostics:
        warnings.warn(job.diagnostics.rstrip(), ShapeWarning, stacklevel=3)


def _finish(job: _core.Job, text: str) -> Module:
    module = Module(text)
    module.remarks = job.diagnostics
    return module


def infer(program: Program, *, all_values: bool = False, **sizes: Unpack[Sizes]) -> Report:
    """The shapes of the entry's arguments and results, and the conditions on input sizes."""
    job = _start(program, sizes)
    report = Report(*job.infer(all_values).split("\0", 1))
    _warn(job)
    return report


def check(program: Program, **sizes: Unpack[Sizes]) -> None:
    """Verifies every function. Raises `ShapeError` if no input size is legal."""
    job = _start(program, sizes)
    job.check()
    _warn(job)


def refine(
    program: Program, *, repair: bool = False, output: Output = None, **sizes: Unpack[Sizes]
) -> Module:
    """Writes every known size into the types. With `repair`, stale types are recomputed."""
    job = _start(program, sizes)
    job.destination = output
    return _finish(job, job.refine(repair))


def reify(program: Program, *, output: Output = None, **sizes: Unpack[Sizes]) -> Module:
    """Refines tensor and memref results behind casts, and answers `dim` queries from the inputs."""
    job = _start(program, sizes)
    job.destination = output
    return _finish(job, job.reify())


def lower(
    program: Program,
    *,
    target: Literal["iree", "std"] = "iree",
    external_weights: bool = False,
    output: Output = None,
    **sizes: Unpack[Sizes],
) -> Module:
    """A module that IREE compiles once for all sizes or, for `std`, one without shape ops."""
    if target not in ("iree", "std"):
        raise _core.Error(f"the target must be 'iree' or 'std', not {target!r}")
    job = _start(program, sizes)
    job.destination = output
    return _finish(
        job, job.lower_to_std() if target == "std" else job.lower_for_iree(external_weights)
    )


def view(program: Program, path: str | os.PathLike[str], **sizes: Unpack[Sizes]) -> None:
    """Writes a picture of the program to an `.html`, `.dot` or `.svg` file.

    An invalid program is drawn too, and then raises `ShapeError`.
    """
    _start(program, sizes).view(path)


def compile(
    program: Program,
    *,
    parameters: str | os.PathLike[str] = "",
    flags: str | Sequence[str] = (),
    **sizes: Unpack[Sizes],
) -> Compiled:
    """Compiles the program with IREE, once for all legal sizes, or finds it in the cache.

    `parameters` is a safetensors file, or a folder of them. `flags` go to `iree-compile`.
    """
    try:
        from . import _compiled
    except ModuleNotFoundError as missing:
        raise _core.IreeError(
            f"{missing}; install IREE with: pip install 'shapewright[iree]'"
        ) from None

    options = _core.CompileOptions(parameters, _to_list(flags), _compiled.find_tools())
    if isinstance(program, _core.Graph) and not sizes:
        return _compiled.Compiled(program._compile(options))
    executable = _start(program, sizes).compile(options)
    if hasattr(program, "in_tree"):
        return _compiled.CompiledExport(executable, program)
    return _compiled.Compiled(executable)
