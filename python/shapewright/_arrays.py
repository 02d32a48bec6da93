"""NumPy's arrays and types. NumPy is imported on first use, to keep our own import quick."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._core import DType

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

# IREE's kernels take for granted that a buffer starts on such a boundary.
ALIGNMENT = 64
_KINDS = {"i": "int", "u": "uint", "f": "float", "bf": "bfloat"}


def to_numpy_type(dtype: DType) -> np.dtype[Any]:
    import numpy as np

    if dtype is DType.bf16:
        import ml_dtypes

        bfloat16: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
        return bfloat16
    if dtype is DType.boolean:
        return np.dtype(bool)
    kind = dtype.name.rstrip("0123456789")
    return np.dtype(_KINDS.get(kind, kind) + dtype.name.removeprefix(kind))


def to_bytes(values: Any, dtype: DType | None) -> tuple[DType, tuple[int, ...], bytes]:
    import numpy as np

    if dtype is None:
        name = np.asarray(values).dtype.name if hasattr(values, "dtype") else None
        matches = (t for t in DType if t is not DType.bf16 and to_numpy_type(t).name == name)
        dtype = DType.bf16 if name == "bfloat16" else next(matches, None)
    if dtype is None:
        raise _core._at_caller("constant: give a dtype, as none is ever guessed")
    try:
        with np.errstate(invalid="ignore"):
            array = np.asarray(values, to_numpy_type(dtype))
    except (OverflowError, TypeError, ValueError) as failure:
        raise _core._at_caller(f"constant: {failure}") from None
    if array.dtype.kind in "biu" and not np.array_equal(array, values):
        raise _core._at_caller(f"constant: {dtype.name} cannot hold all of the values")
    return dtype, array.shape, array.tobytes()


def pin(array: ArrayLike) -> NDArray[Any]:
    """The array in memory that a compiled function reads in place, with no copy on each call."""
    import numpy as np

    given = np.asarray(array)
    storage = np.empty(given.nbytes + ALIGNMENT, np.uint8)
    start = -storage.ctypes.data % ALIGNMENT
    pinned = storage[start : start + given.nbytes].view(given.dtype).reshape(given.shape)
    pinned[...] = given
    return pinned
