"""What `infer` returns."""

from __future__ import annotations

import html
import json
import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from . import _core


class _Scope:
    """What the formulas of one report share: definitions, and what legal sizes satisfy."""

    def __init__(self, report: Mapping[str, Any]) -> None:
        symbols = report["symbols"]
        self.definitions = {s["name"]: s["definition"] for s in symbols if "definition" in s}
        sizes = {
            size
            for value in report["arguments"] + report["results"]
            for size in value["shape"] or ()
        }
        self.unsigned = [s["name"] for s in symbols if not s.keys() & {"signed", "definition"}]
        self.facts = [f"{name} >= 0" for name in self.unsigned]
        self.facts += [f"{name} == ({formula})" for name, formula in self.definitions.items()]
        self.facts += [f"({size}) >= 0" for size in sorted(sizes)]
        self.facts += [needed["condition"] for needed in report["requires"]]

    def evaluate(self, text: str, sizes: Mapping[str, int]) -> Any:
        # NumPy's integers would wrap.
        known = {name: operator.index(size) for name, size in sizes.items()}
        for name in self.unsigned:
            if known.get(name, 0) < 0:
                raise _core.ShapeError(f"{name} is a size, so it cannot be {known[name]}")

        def run(formula: str) -> Any:
            for name in re.findall(r"[A-Za-z_]\w*", formula):
                if name in self.definitions and name not in known:
                    known[name] = run(self.definitions[name])
            # The engine prints these from numbers and checked names alone.
            return eval(formula, {"__builtins__": {}, "min": min, "max": max}, known)

        try:
            return run(text)
        except NameError as missing:
            raise _core.Error(f"'{text}' needs a value for {missing.name}") from None
        except ZeroDivisionError:
            raise _core.ShapeError(f"'{text}' divides by zero at {dict(sizes)}") from None


class Formula:
    """A size, as a Python expression over the report's symbols.

    It compares with formulas, integers and strings, for all legal sizes. `==` is true if the
    two are proved equal. `<` and its kin raise `ShapeError` unless they are proved or disproved.
    """

    def __init__(self, text: str, scope: _Scope) -> None:
        self._text, self._scope = text, scope

    def __repr__(self) -> str:
        return self._text

    def __call__(self, **sizes: int) -> int:
        """The value at these sizes."""
        return int(self._scope.evaluate(self._text, sizes))

    def __index__(self) -> int:
        return self()

    def _prove(self, relation: str, other: Formula | int | str) -> bool | None:
        return _core._prove(f"({self}) {relation} ({other})", self._scope.facts)

    def _decide(self, relation: str, other: Formula | int | str) -> bool:
        truth = self._prove(relation, other)
        if truth is None:
            raise _core.ShapeError(
                f"cannot tell whether {self} {relation} {other} for all legal sizes"
            )
        return truth

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Formula | int | str):
            return NotImplemented
        return str(other) == self._text or self._prove("==", other) is True

    __hash__ = None  # type: ignore[assignment]

    def __lt__(self, other: Formula | int | str) -> bool:
        return self._decide("<", other)

    def __le__(self, other: Formula | int | str) -> bool:
        return self._decide("<=", other)

    def __gt__(self, other: Formula | int | str) -> bool:
        return self._decide(">", other)

    def __ge__(self, other: Formula | int | str) -> bool:
        return self._decide(">=", other)


@dataclass(frozen=True)
class Symbol:
    """A name that formulas use, and where it comes from."""

    name: str
    kind: Literal["input", "data", "opaque", "derived"]
    origin: str


@dataclass(frozen=True)
class Value:
    """An argument, a result or, with `all_values`, any value."""

    type: str
    shape: tuple[Formula, ...] | None
    """`None` for an unknown rank."""
    name: str = ""
    function: str = ""
    location: str = ""

    def shape_at(self, **sizes: int) -> tuple[int, ...]:
        """The shape at these sizes."""
        if self.shape is None:
            raise _core.ShapeError(f"the rank of this {self.type} is not known")
        return tuple(size(**sizes) for size in self.shape)


@dataclass(frozen=True)
class Requirement:
    """A condition on sizes, and the op that needs it."""

    condition: str
    op: str
    location: str

    def __str__(self) -> str:
        return self.condition


class Report:
    """The shapes of a program's arguments and results, and which sizes are legal."""

    entry: str
    symbols: list[Symbol]
    arguments: list[Value]
    results: list[Value]
    requires: list[Requirement]
    """The conditions on the input symbols. They never reject a legal size."""
    checks: list[Requirement]
    """The conditions that can be tested only at their op."""
    exact: bool
    """Whether `requires` rejects every illegal size."""
    values: list[Value]
    """Empty unless `infer` was given `all_values=True`."""

    def __init__(self, as_json: str, as_text: str) -> None:
        self._json, self._text = as_json, as_text
        report = json.loads(as_json)
        self._scope = _Scope(report)
        self.entry, self.exact = report["entry"], report["exact"]
        self.symbols = [Symbol(s["name"], s["kind"], s["origin"]) for s in report["symbols"]]
        self.arguments, self.results, self.values = (
            [self._to_value(listed) for listed in report.get(key, ())]
            for key in ("arguments", "results", "values")
        )
        self.requires, self.checks = (
            [Requirement(**listed) for listed in report[key]] for key in ("requires", "checks")
        )

    def _to_value(self, listed: Mapping[str, Any]) -> Value:
        sizes = listed["shape"]
        shape = None if sizes is None else tuple(Formula(size, self._scope) for size in sizes)
        return Value(
            listed["type"],
            shape,
            *(listed.get(key, "") for key in ("name", "function", "location")),
        )

    def violated(self, **sizes: int) -> Requirement | None:
        """The first requirement that these sizes break, if any does."""
        broken = (
            needed for needed in self.requires if not self._scope.evaluate(needed.condition, sizes)
        )
        return next(broken, None)

    def proves(self, condition: str) -> bool | None:
        """True if it is proved for all legal sizes, false if disproved for all, else `None`."""
        return _core._prove(condition, self._scope.facts)

    def to_json(self) -> str:
        """What `shapewright infer --json` prints."""
        return self._json

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        def row(cells: Iterable[object], tag: str = "td") -> str:
            inner = "".join(
                f'<{tag} style="text-align:left">{html.escape(str(cell))}</{tag}>' for cell in cells
            )
            return f"<tr>{inner}</tr>"

        rows = [row([f"@{self.entry}", "", ""], "th")]
        for title, values in (("argument", self.arguments), ("result", self.results)):
            for position, value in enumerate(values):
                shape = "rank unknown" if value.shape is None else list(value.shape)
                if title == "result" or len(values) <= 8 or re.search(r"[?*]", value.type):
                    rows.append(row([f"{title} {position} {value.name}", shape, value.type]))
        for title, conditions in (("requires", self.requires), ("checks", self.checks)):
            rows += [
                row([title, needed, f"{needed.op} at {needed.location}"]) for needed in conditions
            ]
        rows += [row([s.kind, s.name, s.origin]) for s in self.symbols if s.kind != "input"]
        return f"<table>{''.join(rows)}</table>"
