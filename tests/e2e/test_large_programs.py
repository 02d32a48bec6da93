"""Programs on which a quadratic or exponential step would not finish."""

import sys
from pathlib import Path

import driver
import pytest

sys.path.append(str(Path(__file__).parents[2] / "bench"))
import large_programs as programs


def evaluate_all(report, sizes):
    """The results' shapes. Definitions come oldest first, so nothing recurses."""
    names = dict(sizes)
    for symbol in report["symbols"]:
        if symbol["kind"] == "derived":
            names[symbol["name"]] = eval(symbol["definition"], {}, names)
    return [[eval(size, {}, names) for size in result["shape"]] for result in report["results"]]


def test_nested_loops():
    report = driver.infer(programs.nested_loops(40), "--dim=n1=2")
    assert evaluate_all(report, {"n0": 5}) == [[5 + 2**40]]


def test_a_chain_of_calls_is_inlined_once():
    lowered = driver.shapewright("lower", "-", text=programs.deep_calls(10_000))
    assert "call " not in lowered
    assert driver.result_shapes(driver.infer(lowered), {"n0": 3}) == [(10_003,)]


def test_calls_that_double_too_often_are_not_inlined():
    done = driver.attempt("lower", "-", text=programs.call_tree(2**40))
    assert done.returncode == 1
    assert "inlining is past the limit of 4000000 ops" in done.stderr


def test_check_reaches_the_last_of_many_entries():
    faulty = programs.function(
        [programs.ZERO, programs.pad("%y", "%a0"), f"%z = stablehlo.add %a0, %y : {programs.V}"],
        ["%z"],
        name="@faulty",
    )
    done = driver.attempt("check", "-", text=programs.deep_entries(5_000) + faulty)
    assert done.returncode == 1
    assert "'stablehlo.add' op" in done.stderr


def test_many_arms_that_no_size_suits():
    report = driver.infer(programs.illegal_arms(300))
    assert [needed["condition"] for needed in report["requires"]] == [
        f"n0 != {3 * i + 5}" for i in range(300)
    ]


@pytest.mark.parametrize("n0", [0, 40, 1000])
def test_formulas_stay_right_once_the_prover_has_spent_its_savings(n0, conditionals):
    expected = n0
    for i in range(300):
        expected += expected < 7 * i % 100
    assert evaluate_all(conditionals, {"n0": n0}) == [[expected]]


@pytest.fixture(scope="module")
def conditionals():
    return driver.infer(programs.conditionals(300))


def test_a_name_is_explained_after_its_use():
    text = driver.shapewright("infer", "-", text=programs.long_concatenation(150))
    results, where = text.split("\nresults\n")[1].split("\nwhere\n")
    assert "_e1" in results
    newer, older = where.splitlines()[:2]
    assert newer.startswith("  _e1  = _e0 + n65 + ")
    assert older.startswith("  _e0  = 2*n0 + n1 + ")
