"""The quick run of differential.py. `make differential` is the long one."""

import re
from pathlib import Path

import differential
import pytest


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_formulas_and_conditions(first):
    for seed in range(first, first + 100):
        print("seed", seed)
        differential.check_formulas(differential.for_formulas(seed))


# The last has a loop that starts with an empty tensor.
@pytest.mark.parametrize("seed", [*range(12), 700053])
def test_numbers(seed):
    differential.check_numbers(differential.for_numbers(seed))


@pytest.mark.parametrize("first", range(0, 60, 30))
def test_the_rules_agree_with_jax(first):
    for seed in range(first, first + 30):
        print("seed", seed)
        differential.check_rules(differential.for_formulas(seed))


def test_every_op_is_generated():
    table = (Path(__file__).parents[2] / "docs/ops.md").read_text()
    missing = {
        f"{dialect}.{op}"
        for dialect in ("stablehlo", "chlo")
        for row in re.findall(r"^\| `.*?\|", table.split(f"## {dialect}\n")[1].split("##")[0], re.M)
        for op in re.findall(r"`(.*?)`", row)
    }
    assert len(missing) > 150
    for seed in range(3000):
        missing -= set(re.findall(r'"([\w.-]+)"\(', differential.for_formulas(seed).text))
        if not missing:
            break
    assert sorted(missing) == []
