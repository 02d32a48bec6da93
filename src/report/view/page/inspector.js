// The panel that explains an op, a size or a condition.

const inspector = byId("inspector");
/** Makes the panel's contents, again whenever sizes are typed. */
let renderInspected = null;

function drawInspector() {
  inspector.hidden = !renderInspected;
  if (!renderInspected) return;
  const close = onClick(make("button.close", "×"), () => inspect(null));
  close.ariaLabel = "Close";
  const hadFocus = inspector.contains(document.activeElement);
  inspector.replaceChildren(close, make("div", renderInspected()));
  if (hadFocus) close.focus();
}

function inspect(render) {
  renderInspected = render;
  drawInspector();
  inspector.scrollTop = 0;
}

function placeElement(row) {
  return [make("p.place", row.position), row.origin && make("p.place", `exported from ${row.origin}`)];
}

function rowLink(row, route) {
  const words = [row.results[0]?.name, row.name, row.label].filter(Boolean).join(" ");
  return [onClick(make("button.link", words), () => goTo(row, route)), placeElement(row)];
}

function symbolElement(symbol) {
  const kinds = { data: "Depends on data: ", opaque: "No rule gives it: " };
  const origin = symbol.definition ? colouredText(symbol.definition.text) : (kinds[symbol.kind] ?? "") + symbol.origin;
  const { value } = symbol.formula;
  return make(
    "div.origin",
    make("code", colouredText(symbol.name), value !== undefined && ` = ${value}`),
    symbol.row ? onClick(make("button.link", origin), () => goTo(symbol.row)) : make("span", origin),
  );
}

function symbolSection(formula) {
  const mentioned = symbolsOf(formula);
  return mentioned.length > 0 && section("Where", limited(mentioned, symbolElement));
}

function inspectRow(row) {
  const users = rows.filter((user) => user.operands.some((value) => value.row === row));
  const own = conditions.filter((condition) => condition.row === row);
  const valueSection = (title, list) =>
    list.length > 0 && section(title, limited(list, (value) => valueElement(value, value.name)));
  inspect(() => [
    make("h3", row.name, " ", make("span.label", row.label)),
    placeElement(row),
    row.message && make(`p.message.${row.message.severity}`, row.message.text),
    valueSection("Results", row.results),
    row.results.some((value) => !value.type.isInferred) &&
      make("p.hint", "The analysis did not get here, so this is the declared type."),
    valueSection("Operands", row.operands),
    own.length > 0 && section("Needs", limited(own, conditionElement)),
    row.attributes && section("Attributes", row.attributes.split("\n").map((line) => make("pre", line))),
    users.length > 0 && section("Used by", limited(users, (user) => make("div", rowLink(user)[0]))),
  ]);
}

/** `node` is the line that was clicked, if it was one. */
function inspectSize(formula, value, node) {
  if (node) highlight(node);
  const route = routeTo(selected);
  const first = traceSize(value, formula, route);
  const isComputed = () => formula.value !== undefined && formula.operation !== "constant";
  inspect(() => [
    make("h3", colouredText(formula.text), isComputed() && ` = ${spell(formula)}`),
    make("p.hint", `A size of ${value.name}`),
    section("First appears at", make("div.source", rowLink(first.row, route), typeElement(first))),
    !first.row.isArgument && first.row.operands.length > 0 &&
      section("From", limited(first.row.operands, (operand) => valueElement(operand, operand.name))),
    symbolSection(formula),
  ]);
}

function inspectCondition({ formula, rule, row }) {
  if (row) reveal(row);
  inspect(() => [
    make("h3", colouredText(formula.text)),
    formula.value === false && make("p.message.error", "Fails at these sizes."),
    formula.value === true && make("p.hint", "Holds at these sizes."),
    row && section(row === entry ? "Declared for" : "Needed by", make("div.source", rowLink(row))),
    section("Because", make("p", rule)),
    symbolSection(formula),
  ]);
}
