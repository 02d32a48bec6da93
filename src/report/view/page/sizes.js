// Formulas at the sizes that the user typed: exact integers, with Python's division.

/** The value of each symbol that has one. */
const typedSizes = new Map();

function floorDivide(a, b) {
  const quotient = a / b;
  return a % b !== 0n && a < 0n !== b < 0n ? quotient - 1n : quotient;
}

const binaryOperations = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "//": (a, b) => (b ? floorDivide(a, b) : undefined),
  "%": (a, b) => (b ? a - b * floorDivide(a, b) : undefined),
  min: (a, b) => (a < b ? a : b),
  max: (a, b) => (a > b ? a : b),
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Past this, a chain of squarings would use up the browser's memory. */
const LARGEST = 1n << 1024n;

/** A bigint, a boolean, or undefined if a symbol has no value or a divisor is 0. */
function evaluate({ operation, operands, symbol }) {
  if (operation === "constant") return BigInt(operands[0]);
  if (symbol) return symbol.definition ? symbol.definition.value : typedSizes.get(symbol);
  const parts = operands.map((id) => formulas[id].value);
  const decidedBy = (flag) => (parts.includes(flag) ? flag : parts.includes(undefined) ? undefined : !flag);
  switch (operation) {
    case "unknown": return undefined;
    case "true": return true;
    case "false": return false;
    case "and": return decidedBy(false);
    case "or": return decidedBy(true);
    case "if": return parts[0] === undefined ? undefined : parts[parts[0] ? 1 : 2];
  }
  const value = parts.includes(undefined) ? undefined : binaryOperations[operation](...parts);
  return value > LARGEST || value < -LARGEST ? undefined : value;
}

/** Sets every formula's `value`. Its parts come before it. */
function evaluateFormulas() {
  for (const formula of formulas) formula.value = evaluate(formula);
}

const spell = (formula) => String(formula.value ?? formula.text);

/** Undefined unless the shape is concrete and legal. */
function countBytes({ shape, bytes }) {
  if (!bytes || !shape?.every((size) => size.value >= 0n)) return undefined;
  return shape.reduce((product, size) => product * size.value, BigInt(bytes));
}

function formatBytes(bytes) {
  if (bytes === undefined) return "";
  const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
  let amount = Number(bytes);
  for (; amount >= 1024 && units.length > 1; units.shift()) amount /= 1024;
  return `${Number(amount.toPrecision(amount < 1000 ? 3 : 4))} ${units[0]}`;
}
