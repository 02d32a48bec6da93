"""Prints a file as jaxlib reads it: in the generic form, and then in jaxlib's own."""

import sys
from pathlib import Path

from jax.interpreters.mlir import ir, make_ir_context

source, generic, custom = map(Path, sys.argv[1:])
with make_ir_context():
    module = ir.Module.parse(source.read_text()).operation
    generic.write_text(module.get_asm(print_generic_op_form=True, enable_debug_info=True))
    custom.write_text(module.get_asm(enable_debug_info=True))
