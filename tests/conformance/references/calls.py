"""The calls that a reference records and that the suite replays on our module."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

TYPE_NAMES = {"bool": "BOOL", "bfloat16": "BF16", "complex64": "C64"}


@dataclass
class Call:
    """An input that is a string stands for that output of our own previous call."""

    inputs: list
    expected: dict


@dataclass
class Export:
    """A framework's MLIR, the formulas of its arguments, and (sizes, inputs, results) of calls."""

    name: str
    text: str
    shapes: list
    calls: list
    is_right: bool


def split(spec):
    """A spec is "b, n" for floats, or ("b, n", LIMIT) for integers below LIMIT."""
    return (spec, None) if isinstance(spec, str) else spec


def make_inputs(specs, sizes, integer="int32"):
    random = np.random.default_rng(0)
    inputs = []
    for formulas, limit in map(split, specs):
        shape = eval(f"[{formulas}]", dict(sizes))
        values = random.integers(limit, size=shape) if limit else random.uniform(-1, 1, shape)
        inputs.append(values.astype(integer if limit else np.float32))
    return inputs


def save_weights(path, arrays):
    """Writes NumPy arrays as a safetensors file."""
    header, offset = {}, 0
    for key, array in arrays.items():
        dtype = array.dtype
        header[key] = {
            "dtype": TYPE_NAMES.get(dtype.name, f"{dtype.kind.upper()}{8 * dtype.itemsize}"),
            "shape": array.shape,
            "data_offsets": [offset, offset + array.nbytes],
        }
        offset += array.nbytes
    text = json.dumps(header, ensure_ascii=False).encode()
    parts = [np.ascontiguousarray(array).tobytes() for array in arrays.values()]
    Path(path).write_bytes(b"".join([struct.pack("<Q", len(text)), text, *parts]))
    return path
