"""The conformance matrix: how far each row gets, and how close its numbers are.

row = Row("conv2d")
row.attempt("export", export)  # does nothing once an earlier stage has failed
...
row.attempt("numbers", lambda: row.compare(got, expected, tolerance=1e-5))
sys.exit(0 if print_matrix("Ops", [row]) else 1)
"""

from dataclasses import dataclass, field

import numpy as np

STAGES = ["export", "compile", "run", "numbers"]


@dataclass
class Row:
    name: str
    outcomes: dict = field(default_factory=dict)
    first_error: str = ""
    largest_error: float = 0.0

    def attempt(self, stage, work):
        """Gives what `work` returns, or None. The stage fails if it raises."""
        if self.first_error:
            return None
        try:
            result = work()
        except Exception as error:
            lines = str(error).strip().splitlines() or [repr(error)]
            self.first_error = next((line for line in lines if "error" in line), lines[0])
            result = None
        self.outcomes[stage] = not self.first_error
        return result

    def compare(self, got, expected, tolerance):
        """Each error counts in units of the reference's element, or of 1 if that is less."""
        expected = np.asarray(expected)
        assert got.shape == expected.shape, f"the shape is {got.shape}, not {expected.shape}"
        if got.dtype.kind != "f":
            assert np.array_equal(got, expected), f"{np.sum(got != expected)} elements differ"
            return
        finite = np.isfinite(expected)
        same = np.array_equal(got[~finite], expected[~finite], equal_nan=True)
        assert same, "infinities or NaNs differ"
        errors = np.abs(got[finite] - expected[finite]) / np.maximum(np.abs(expected[finite]), 1)
        error = float(errors.max(initial=0))
        self.largest_error = max(self.largest_error, error)
        assert error <= tolerance, f"an element is off by {error:.1e}, more than {tolerance:.0e}"

    @property
    def passed(self):
        return all(self.outcomes.get(stage) for stage in STAGES)


def print_matrix(title, rows):
    """Prints a Markdown table. Returns whether there are rows, and all passed."""
    table = [[title, *STAGES, "largest error", "first error"]]
    for row in rows:
        marks = [{True: "ok", False: "FAIL", None: ""}[row.outcomes.get(stage)] for stage in STAGES]
        error = f"{row.largest_error:.1e}" if "numbers" in row.outcomes else ""
        table.append([row.name, *marks, error, row.first_error[:300]])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    widths[-1] = len(table[0][-1])
    table.insert(1, ["-" * width for width in widths])
    for cells in table:
        print("| " + " | ".join(map(str.ljust, cells, widths)) + " |")
    passed = sum(row.passed for row in rows)
    print(f"\n{passed} of {len(rows)} passed\n", flush=True)
    return 0 < passed == len(rows)
