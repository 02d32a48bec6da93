// The program, as Html.cpp and Tables.cpp wrote it, with numbers turned into references.

const data = JSON.parse(document.getElementById("data").textContent);
const { strings } = data;
const findings = data.findings ?? {};

const formulas = data.formulas.map(([operation, ...operands]) => ({ operation, operands, text: "?" }));
for (const [id, text] of data.spellings) formulas[id].text = text;

const types = [];
for (const [element, bytes, shape, contents, members, isInferred] of data.types) {
  types.push({
    element: strings[element],
    bytes,
    isUnranked: shape === "unranked",
    shape: Array.isArray(shape) ? shape.map((id) => formulas[id]) : null,
    contents: contents.map((id) => formulas[id]),
    members: members.map((id) => types[id]),
    isInferred,
  });
}

const values = data.values.map(([name, type]) => ({ name, type: types[type], row: null }));
const bodies = data.bodies.map(([rows, repeats, isCallee]) => ({ rows, repeats, isCallee, owner: null }));

let numResultsRead = 0;
const rows = data.rows.map(
  ([name, label, attributes, isFolded, numResults, operands, inner, file, line, column, origin]) => ({
    name: strings[name] || "argument",
    isArgument: !strings[name],
    label: strings[label],
    attributes: strings[attributes],
    isFolded: Boolean(isFolded),
    results: values.slice(numResultsRead, (numResultsRead += numResults)),
    operands: operands.map((id) => values[id]),
    bodies: inner.map((id) => bodies[id]),
    position: line ? `${strings[file]}:${line}:${column}` : "",
    origin: strings[origin],
    body: null,
    message: null,
  }),
);
for (const row of rows) {
  for (const value of row.results) value.row = row;
  // Of the calls that share a body, the first.
  for (const body of row.bodies) body.owner ??= row;
}
for (const body of bodies) {
  body.rows = body.rows.map((id) => rows[id]);
  for (const row of body.rows) row.body = body;
}

const entry = data.findings ? rows[0] : null;
const resultNames = (findings.resultNames ?? []).map((id) => strings[id]);

const symbols = new Map();
for (const [index, name, kind, mayBeNegative, origin, row] of findings.symbols ?? []) {
  const hue = symbols.size % 6;
  symbols.set(index, { name: strings[name], kind, mayBeNegative, origin: strings[origin], row: rows[row], hue });
}
for (const formula of formulas) {
  if (formula.operation !== "symbol") continue;
  formula.symbol = symbols.get(formula.operands[0]);
  formula.symbol.formula = formula;
  formula.symbol.definition = formulas[formula.operands[1]];
}

const readConditions = (list = []) =>
  list.map(([formula, rule, row]) => ({ formula: formulas[formula], rule: strings[rule], row: rows[row] }));
const assumptions = readConditions(findings.assumptions);
const requirements = readConditions(findings.requirements);
const checks = readConditions(findings.checks);
const conditions = [...assumptions, ...requirements, ...checks];

const messages = data.messages.map(([severity, text, position, row]) => ({
  severity,
  text: strings[text],
  position: strings[position],
  row: rows[row],
}));
for (const message of messages) {
  if (message.row && message.row.message?.severity !== "error") message.row.message = message;
}
const firstError = messages.find((message) => message.severity === "error");

/** The symbols that a formula mentions, those in definitions too. */
function symbolsOf(formula) {
  const parts = new Set([formula]);
  for (const part of parts) {
    if (part.symbol?.definition) parts.add(part.symbol.definition);
    if (part.symbol || part.operation === "constant") continue;
    for (const id of part.operands) parts.add(formulas[id]);
  }
  return [...parts].flatMap((part) => part.symbol ?? []);
}

/**
 * Follows a size back from a value through all that only passes it on, and gives the first value
 * that has it. `route` maps a callee's body to the call it was entered by, and gains entries.
 */
function traceSize(start, formula, route) {
  const inShape = (type) => type.shape?.includes(formula) || type.members.some(inShape);
  const among = (candidates) =>
    candidates.find((value) => value && inShape(value.type)) ??
    candidates.find((value) => value?.type.contents.includes(formula));

  function previous(value) {
    const { row } = value;
    if (row.isArgument) {
      const { operands } = route.get(row.body) ?? row.body.owner;
      return among(row.body.isCallee ? [operands[row.body.rows.indexOf(row)]] : operands);
    }
    const passed = among(row.operands);
    if (passed) return passed;
    for (const body of row.bodies) {
      const returned = among([body.rows.at(-1)?.operands[row.results.indexOf(value)]]);
      if (!returned) continue;
      route.set(body, row);
      return returned;
    }
    return undefined;
  }

  const trail = new Set([start]);
  for (const value of trail) trail.add(previous(value) ?? value);
  return [...trail].at(-1);
}
