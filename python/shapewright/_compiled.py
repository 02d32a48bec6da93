"""Running a compiled module in this process, through IREE's Python runtime."""

from __future__ import annotations

import bisect
import ctypes
import functools
import importlib.metadata
import os
import threading
from pathlib import Path
from typing import Any

import iree.runtime as rt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import ALIGNMENT, to_numpy_type
from ._core import DType

# Below this, a copy is quicker than finding out whether it can be avoided.
LEAST_BYTES_SHARED = 1 << 15
MEMORY = int(rt.MemoryType.DEVICE_LOCAL | rt.MemoryType.HOST_VISIBLE)
USAGE = int(rt.BufferUsage.DEFAULT | rt.BufferUsage.MAPPING)


def find_tools() -> str:
    """The folder of the programs that came with the imported IREE. It need not be on the path."""
    return os.environ.get("SHAPEWRIGHT_IREE") or _find_installed_tools()


@functools.cache
def _find_installed_tools() -> str:
    for package in importlib.metadata.distributions(name="iree-base-compiler"):
        for file in package.files or ():
            if file.parts[-2:] == ("bin", "iree-compile"):
                return str(Path(file.locate()).parent.resolve())
    return ""


@functools.cache
def _open_device() -> tuple[Any, Any]:
    return rt.VmInstance(), rt.get_device("local-task")


def _claim(taken: list[tuple[int, int]], array: NDArray[Any]) -> bool:
    """Adds the array's addresses to the sorted, disjoint ranges, unless they overlap one."""
    start = array.ctypes.data
    span = (start, start + array.nbytes)
    at = bisect.bisect(taken, span)
    if any(first < span[1] and start < end for first, end in taken[max(at - 1, 0) : at + 1]):
        return False
    taken.insert(at, span)
    return True


class _Port:
    def __init__(self, port: _core.Port, position: int) -> None:
        self.name = f"argument {position}" + (f" ({port.name})" if port.name else "")
        self.dtype = to_numpy_type(port.dtype)
        # bf16 crosses as the 16 bits that hold it.
        self.carrier = np.dtype(np.int16) if port.dtype is DType.bf16 else self.dtype
        self.element_type = int(rt.array_interop.map_dtype_to_element_type(self.carrier))
        # The compiled module is sure to leave only these kinds of argument unchanged.
        self.may_share = self.carrier.kind in "fib"
        self.shape = tuple(port.shape)
        self.fixed = [(axis, size) for axis, size in enumerate(self.shape) if size >= 0]

    def describe(self) -> str:
        return f"{self.dtype}[{', '.join('?' if size < 0 else str(size) for size in self.shape)}]"


class Compiled:
    """A function compiled once for all legal sizes. Call it on NumPy arrays.

    It returns an array, or a tuple if there are several. Illegal sizes raise `ShapeError`.
    Arrays from JAX, `pin` or an earlier call are read in place. Any thread may call it.
    """

    inputs: list[_core.Port]
    outputs: list[_core.Port]
    path: Path
    """The compiled `.vmfb` file, in the cache."""

    def __init__(self, executable: _core.Executable) -> None:
        self.inputs, self.outputs = executable.inputs, executable.outputs
        self.path = Path(executable.path)
        self._inputs = [_Port(port, position) for position, port in enumerate(self.inputs)]
        self._outputs = [_Port(port, position) for position, port in enumerate(self.outputs)]
        self._lock = threading.Lock()

        instance, self._device = _open_device()
        self._allocator = self._device.allocator
        modules = [rt.create_hal_module(instance, self._device)]
        if executable.parameter_files:
            weights = rt.ParameterIndex()
            for file in executable.parameter_files:
                weights.load(file, format="safetensors")
            modules.append(
                rt.create_io_parameters_module(instance, weights.create_provider("model"))
            )
        module = rt.VmModule.mmap(instance, executable.path)
        self._context = rt.VmContext(instance, modules=[*modules, module])
        self._function = module.lookup_function(executable.entry)

    def __repr__(self) -> str:
        return f"<compiled {self.inputs} -> {self.outputs}>"

    def _may_convert(self, given: np.dtype[Any], wanted: np.dtype[Any]) -> bool:
        return given.name == wanted.name

    def _convert(self, value: Any, wanted: np.dtype[Any]) -> NDArray[Any]:
        array = np.asarray(value, order="C")
        if array.dtype == wanted:
            return array
        # Python's own numbers have no width, so they take that of the argument.
        if not hasattr(value, "dtype") and (
            array.size == 0
            or (
                array.dtype.kind in "biu"
                if wanted.kind in "iu"
                else np.can_cast(array, wanted, "same_kind")
            )
        ):
            return np.asarray(value, wanted, order="C")
        return array.astype(wanted) if self._may_convert(array.dtype, wanted) else array

    def _to_array(self, value: Any, port: _Port) -> NDArray[Any]:
        try:
            array = self._convert(value, port.dtype)
        except (OverflowError, ValueError) as failure:
            raise _core.ShapeError(f"{port.name}: {failure}") from None
        shape = array.shape
        if (
            array.dtype != port.dtype
            or len(shape) != len(port.shape)
            or any(shape[a] != n for a, n in port.fixed)
        ):
            raise _core.ShapeError(
                f"{port.name} must be {port.describe()}, but is {array.dtype}{list(shape)}"
            )
        return array

    def _to_buffer(self, array: NDArray[Any], port: _Port, taken: list[tuple[int, int]]) -> Any:
        if port.carrier is not port.dtype:
            array = array.view(port.carrier)
        if (
            port.may_share
            and array.nbytes >= LEAST_BYTES_SHARED
            and array.ctypes.data % ALIGNMENT == 0
            and _claim(taken, array)
        ):
            # IREE insists on a writable buffer, though it will not write to this one.
            alias: Any = (ctypes.c_char * array.nbytes).from_address(array.ctypes.data)
            shared = self._allocator.import_host_allocation(alias, MEMORY, USAGE)
            return rt.HalBufferView(shared, array.shape, port.element_type)
        return self._allocator.allocate_buffer_copy(
            MEMORY, USAGE, self._device, array, port.element_type
        )

    def _run(self, arguments: Any) -> list[NDArray[Any]]:
        if len(arguments) != len(self._inputs):
            raise _core.ShapeError(
                f"expected {len(self._inputs)} arguments, but got {len(arguments)}"
            )
        passed, returned = rt.VmVariantList(len(arguments)), rt.VmVariantList(len(self._outputs))
        # These own the memory that IREE reads, so they must outlive the call.
        arrays = list(map(self._to_array, arguments, self._inputs))
        taken: list[tuple[int, int]] = []
        buffers = [self._to_buffer(*pair, taken) for pair in zip(arrays, self._inputs, strict=True)]
        for buffer in buffers:
            passed.push_ref(buffer)
        try:
            with self._lock:
                self._context.invoke(self._function, passed, returned)
        except (RuntimeError, ValueError) as failure:
            if guard := _core._find_guard_message(str(failure)):
                raise _core.ShapeError(guard) from None
            raise _core.IreeError(str(failure)) from None

        results = []
        for position, port in enumerate(self._outputs):
            view = returned.get_as_object(position, rt.HalBufferView)
            shape = view.shape
            result = (
                np.empty(shape, port.dtype)
                if 0 in shape
                else view.map().asarray(shape, port.carrier).view(port.dtype)
            )
            # IREE copies a constant that it returns, but not an argument or another result.
            is_own = result.nbytes >= LEAST_BYTES_SHARED and _claim(taken, result)
            results.append(result if is_own else result.copy())
        return results

    def __call__(self, *arguments: ArrayLike) -> Any:
        results = self._run(arguments)
        return results[0] if len(results) == 1 else tuple(results)


class CompiledExport(Compiled):
    """A `jax.export.Exported`, which takes and returns the same pytrees as the function did."""

    def __init__(self, executable: _core.Executable, exported: Any) -> None:
        super().__init__(executable)
        self._in_tree, self._out_tree = exported.in_tree, exported.out_tree
        self._kept = exported.module_kept_var_idx
        platforms = exported.platforms
        if len(platforms) > 1 and "cpu" not in platforms:
            raise _core.Error(
                f"the export is for {', '.join(platforms)}; add 'cpu' to its platforms"
            )
        self._leading = [np.int32(platforms.index("cpu"))] if len(platforms) > 1 else []

    def _may_convert(self, given: np.dtype[Any], wanted: np.dtype[Any]) -> bool:
        # JAX narrows 64-bit arguments in the same way.
        return (
            given.kind == wanted.kind
            and given.itemsize in (wanted.itemsize, 2 * wanted.itemsize)
            and wanted.itemsize >= 4
        )

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            leaves = self._in_tree.flatten_up_to((arguments, keywords))
        except ValueError as mismatch:
            raise _core.ShapeError(
                f"the arguments are not as they were exported: {mismatch}"
            ) from None
        return self._out_tree.unflatten(
            self._run(self._leading + [leaves[at] for at in self._kept])
        )
