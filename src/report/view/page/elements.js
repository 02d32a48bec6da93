// The pieces that all panels are made of. Strings only ever become text nodes.

const byId = (id) => document.getElementById(id);

/** `make("span.a.b", ...children)`. Arrays are spread, and false or null is left out. */
function make(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function onClick(element, action) {
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return element;
}

const joined = (items, separator) => items.map((item, index) => (index ? [separator, item] : item));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortName = (row) => row.name.replace(/^(stablehlo|func)\./, "");
const section = (title, ...children) => make("section", make("h2", title), children);

/** The first items, and a button for more. */
function limited(items, render, limit = 8) {
  const shown = items.slice(0, limit).map(render);
  if (items.length <= limit) return shown;
  const more = make("button.more", `${(items.length - limit).toLocaleString("en")} more`);
  return [shown, onClick(more, () => more.replaceWith(make("div", limited(items.slice(limit), render, 200))))];
}

const symbolsByName = new Map([...symbols.values()].map((symbol) => [symbol.name, symbol]));

/** A formula's text, with each symbol in its own colour. */
function colouredText(text) {
  return text.split(/([A-Za-z_]\w*)/).map((word) => {
    const symbol = symbolsByName.get(word);
    return symbol ? make(`span.hue${symbol.hue}`, word) : word;
  });
}

/** A size of `value`, which shows its origin when clicked. */
function sizeElement(formula, value, { tag, node }) {
  if (formula.operation === "unknown") return "?";
  const element = make(`${tag}.size`);
  if (formula.operation === "constant") {
    element.append(formula.text);
  } else if (formula.value === undefined) {
    element.append(make("b", colouredText(formula.text)));
  } else {
    element.append(make(`b.hue${symbolsOf(formula)[0]?.hue}`, spell(formula)));
    element.title = formula.text;
  }
  return onClick(element, () => inspectSize(formula, value, node));
}

/**
 * A value's type as JAX prints it: `f32[b, s, 32]`. Sizes are buttons, except in the listing,
 * which is one stop for the tab key; there `node` is the line.
 */
function typeElement(value, node) {
  const place = { tag: node ? "span" : "button", node };
  const sizes = (list) => joined(list.map((size) => sizeElement(size, value, place)), ", ");
  function render(type) {
    if (type.members.length) return ["(", joined(type.members.map(render), ", "), ")"];
    const isList = type.shape?.length > 0;
    const contents = type.contents.length > 0 && type.contents.length <= 8 && sizes(type.contents);
    return [
      make("span.element", type.element),
      type.isUnranked && "[*]",
      type.shape && ["[", sizes(type.shape), "]"],
      contents && make("span.contents", " = ", isList ? ["(", contents, ")"] : contents),
    ];
  }
  const element = make("span.type", render(value.type));
  element.classList.toggle("declared", !value.type.isInferred);
  element.classList.toggle("negative", Boolean(value.type.shape?.some((size) => size.value < 0n)));
  return element;
}

/** Two lines: a value's name and bytes, then its type. */
function valueElement(value, name = value.row.label || value.name) {
  return make(
    "div.value",
    onClick(make("button.link", name), () => goTo(value.row)),
    make("span.bytes", formatBytes(countBytes(value.type))),
    typeElement(value),
  );
}

function conditionElement(condition) {
  const { value, text } = condition.formula;
  const [state, mark] = value === undefined ? ["open", "•"] : value ? ["holds", "✓"] : ["fails", "✗"];
  const element = make(`button.condition.${state}`, make("span.mark", mark), make("code", colouredText(text)));
  return onClick(element, () => inspectCondition(condition));
}
