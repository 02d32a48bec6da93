"""Runs the benchmarks in this folder, or those named, and prints a Markdown table."""

import importlib
import sys
from pathlib import Path

from harness import Row


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:.3g} {unit}" if value < 1000 else f"{value:.0f} {unit}"


def relation(ratio: float) -> str:
    return f"{ratio:.2f}x" if ratio >= 0.9 else f"1/{1 / ratio:.1f}"


def show(row: Row) -> str:
    goal = ""
    if row.goal is not None:
        goal = f"{relation(row.goal)}: {'met' if row.ratio <= row.goal else '**missed**'}"
    cells = [row.work, amount(row.ours, row.unit), row.peer, amount(row.theirs, row.unit)]
    return "| " + " | ".join([*cells, relation(row.ratio), goal]) + " |"


def main() -> None:
    files = sorted(Path(__file__).parent.glob("*.py"))
    names = sys.argv[1:] or [file.stem for file in files if "\ndef rows(" in file.read_text()]
    print("| Work | Ours | Beside | Theirs | Ratio | Goal |\n|---|--:|---|--:|--:|---|")
    for name in names:
        for row in importlib.import_module(name).rows():
            print(show(row), flush=True)


if __name__ == "__main__":
    main()
