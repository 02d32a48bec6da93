"""The ops of a random program. A builder adds one, with whatever it needs as operands."""

from . import control, devices, elementwise, indexing, layout, numerics, products, reductions
from .common import BUILDERS, RUNNABLE

__all__ = [
    "BUILDERS",
    "RUNNABLE",
    "control",
    "devices",
    "elementwise",
    "indexing",
    "layout",
    "numerics",
    "products",
    "reductions",
]
