"""NumPy's indexing, in terms of the DSL's ops."""

from __future__ import annotations

from types import EllipsisType
from typing import TypeAlias

from . import _core
from ._core import Dim, Tensor

Index: TypeAlias = int | Dim | slice | Tensor | EllipsisType | None


def _clamp(bound: int | Dim, size: int | Dim, least: int) -> int | Dim:
    """Where a slice's bound lies: only a negative `int` counts from the end."""
    if isinstance(bound, int) and bound < 0:
        return _core.max_dim(size + bound, least)
    return _core.min_dim(bound, size + least)


def _take_slice(x: Tensor, axis: int, part: slice) -> Tensor:
    step, size = 1 if part.step is None else part.step, x.shape[axis]
    if not isinstance(step, int) or step == 0:
        raise _core._at_caller("index: a slice's step must be an int other than 0")
    if step > 0:
        start = 0 if part.start is None else _clamp(part.start, size, 0)
        stop = size if part.stop is None else _clamp(part.stop, size, 0)
    else:
        x = _core.flip(x, axis)
        start = 0 if part.start is None else size - 1 - _clamp(part.start, size, -1)
        stop = size if part.stop is None else size - 1 - _clamp(part.stop, size, -1)
    if part.start is None and part.stop is None and abs(step) == 1:
        return x
    return _core.slice(x, axis, start, _core.max_dim(start, stop), abs(step))


def _expand(parts: tuple[Index, ...], rank: int) -> list[Index]:
    """The parts, with `...` spelt out."""
    used = sum(part is not None and part is not ... for part in parts)
    if used > rank or sum(part is ... for part in parts) > 1:
        raise _core._at_caller(f"index: too many indices for a tensor of rank {rank}")
    picks = [at for at, part in enumerate(parts) if isinstance(part, int | Dim | Tensor)]
    tensors = sum(isinstance(part, Tensor) and part.ndim > 0 for part in parts)
    # NumPy pairs up several arrays, and moves the axes of picks that stand apart.
    if tensors > 1 or (tensors and picks[-1] - picks[0] >= len(picks)):
        raise _core._at_caller("index: use `gather` or `take_along_axis` for these indices")
    return [
        each
        for part in parts
        for each in ([slice(None)] * (rank - used) if part is ... else [part])
    ]


def index(x: Tensor, parts: Index | tuple[Index, ...]) -> Tensor:
    axis = 0
    for part in _expand(parts if isinstance(parts, tuple) else (parts,), x.ndim):
        if part is None:
            x, axis = _core.unsqueeze(x, axis), axis + 1
        elif isinstance(part, slice):
            x, axis = _take_slice(x, axis, part), axis + 1
        elif isinstance(part, Tensor):
            x, axis = _core.gather(x, part, axis), axis + part.ndim
        elif isinstance(part, Dim) or (hasattr(part, "__index__") and not isinstance(part, bool)):
            x = _core.squeeze(_core.narrow(x, axis, part, 1), axis)  # type: ignore[arg-type]
        else:
            raise _core._at_caller(f"index: {type(part).__name__} cannot index a tensor")
    return x
