// The summary around the listing: sizes to type, conditions, the signature, status and messages.

const findingsElement = make("div");

function sizeInput(symbol) {
  const input = make("input");
  Object.assign(input, { name: symbol.name, placeholder: "any", autocomplete: "off", inputMode: "numeric" });
  input.addEventListener("input", () => {
    const text = input.value.trim();
    const isValid = (symbol.mayBeNegative ? /^-?\d+$/ : /^\d+$/).test(text);
    if (isValid) typedSizes.set(symbol, BigInt(text));
    else typedSizes.delete(symbol);
    input.ariaInvalid = text !== "" && !isValid;
    refresh();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: 1n, ArrowDown: -1n }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (typedSizes.get(symbol) ?? 0n) + step;
    input.value = next < 0n && !symbol.mayBeNegative ? 0n : next;
    input.dispatchEvent(new Event("input"));
  });
  return make("label.symbol", make("code", colouredText(symbol.name)), input, make("span.hint", symbol.origin));
}

function conditionSection(title, list) {
  // What fails must not be out of sight in a long list.
  const fails = ({ formula }) => Number(formula.value === false);
  const ordered = list.length > 8 ? list.toSorted((a, b) => fails(b) - fails(a)) : list;
  return list.length > 0 && section(title, limited(ordered, conditionElement));
}

function signatureSections() {
  const own = entry.bodies[0].rows;
  const inputs = own.slice(0, own.findIndex((row) => !row.isArgument)).map((row) => row.results[0]);
  const isStatic = ({ type }) => Number(Boolean(type.shape?.every((size) => size.operation === "constant")));
  const outputs = resultNames.length ? (own.findLast((row) => row.name.endsWith(".return"))?.operands ?? []) : [];
  const named = outputs.map((value, index) => [value, resultNames[index] || value.name]);
  inputs.sort((a, b) => isStatic(a) - isStatic(b));
  return [
    inputs.length > 0 && section("Arguments", limited(inputs, (value) => valueElement(value), 3)),
    named.length > 0 && section("Results", limited(named, (pair) => valueElement(...pair), 3)),
  ];
}

function drawFindings() {
  if (!entry) return;
  const verdict = !findings.exact
    ? "Other sizes may be illegal too: not all is known before the program runs."
    : requirements.length === 0 && symbols.size > 0 && "All sizes are legal.";
  findingsElement.replaceChildren(
    make(
      "div",
      conditionSection("Assumed", assumptions),
      conditionSection("Requires", requirements),
      conditionSection("Checks at run time", checks),
      !firstError && verdict && make("p.hint", verdict),
      signatureSections(),
    ),
  );
}

function drawStatus() {
  const failures = conditions.filter(({ formula }) => formula.value === false).length;
  const holds = ({ formula }) => formula.value;
  const allHold = typedSizes.size > 0 && assumptions.every(holds) && requirements.every(holds);
  const status = byId("status");
  status.className = firstError || failures ? "fails" : allHold ? "holds" : "";
  if (firstError) status.textContent = "Invalid program";
  else if (failures) status.textContent = `${counted(failures, "condition")} ${failures === 1 ? "fails" : "fail"}`;
  else if (allHold) status.textContent = checks.every(holds) ? "All conditions hold" : "Input conditions hold";
  else status.textContent = counted(rows.filter((row) => !row.isArgument).length, "op");
}

function messageElement({ severity, text, position, row }) {
  const place = make("span.place", position.split("/").at(-1));
  const element = make(`${row ? "button" : "div"}.message.${severity}`, make("b", severity), make("span", text), place);
  return row ? onClick(element, () => goTo(row)) : element;
}

function buildSidebar() {
  // An unknown that only a check speaks of is rarely worth a value.
  const sizes = new Set(types.flatMap((type) => type.shape ?? []));
  const inShapes = new Set([...sizes].flatMap(symbolsOf));
  const free = [...symbols.values()].filter((symbol) => !symbol.definition);
  const { main = [], rest = [] } = Object.groupBy(free, (symbol) =>
    symbol.kind === "input" || inShapes.has(symbol) ? "main" : "rest",
  );
  const inputs = limited([...main, ...rest], sizeInput, Math.min(main.length, 8));
  byId("sidebar").hidden = !entry;
  if (free.length) byId("sidebar").append(section("Sizes", inputs));
  byId("sidebar").append(findingsElement);
  byId("messages").append(make("div", limited(messages, messageElement, 12)));
}
