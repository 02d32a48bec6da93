"""NumPy's indexing, in terms of the DSL's ops."""

from __future__ import annotations

import operator
from types import EllipsisType
from typing import Any, TypeAlias

from . import _core
from ._core import Dim, Tensor

Size: TypeAlias = int | Dim
Index: TypeAlias = Size | slice | Tensor | EllipsisType | None


def _to_size(value: Any) -> Size:
    if isinstance(value, Dim):
        constant = value.constant()
        return value if constant is None else constant
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise _core._at_caller(f"index: {type(value).__name__} cannot index a tensor")
    return operator.index(value)


def _by_sign(size: Size, if_negative: Size, otherwise: Size) -> Size:
    try:
        return if_negative if size < 0 else otherwise
    except _core.ShapeError:
        # The sign depends on the input sizes.
        is_negative = _core.min_dim(_core.max_dim(-size, 0), 1)
        return is_negative * if_negative + (1 - is_negative) * otherwise


def _clamp(given: Any, size: Size, least: int) -> Size:
    """Where a slice's bound lies. A negative one counts from the end."""
    bound = _to_size(given)
    return _by_sign(bound, _core.max_dim(size + bound, least), _core.min_dim(bound, size + least))


def _take_one(x: Tensor, axis: int, at: Size) -> Tensor:
    # `narrow` counts a negative number from the end, but not a negative formula.
    if isinstance(at, Dim):
        start = _to_size(_by_sign(at, x.shape[axis] + at, at))
        if isinstance(start, int) and start < 0:
            raise _core._at_caller(f"index: {at} is outside an axis of size {x.shape[axis]}")
        at = start
    return _core.squeeze(_core.narrow(x, axis, at, 1), axis)


def _take_slice(x: Tensor, axis: int, part: slice) -> Tensor:
    step, size = 1 if part.step is None else _to_size(part.step), x.shape[axis]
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
    picks = [
        at for at, part in enumerate(parts) if not isinstance(part, slice | EllipsisType | None)
    ]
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
        else:
            x = _take_one(x, axis, _to_size(part))
    return x
