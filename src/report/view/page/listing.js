// The program's lines. Only those in sight are in the document.

const LINE_HEIGHT = 26;
const listing = byId("listing");
let lines = [];
let selected = null;

/** Products and calls stand out, and ops that only move data recede. */
function prominence(row) {
  if (/dot|matmul|conv(?!ert)|call|composite|while/.test(row.name)) return "major";
  return /broadcast|reshape|_shape|convert|constant|iota|cast|empty/.test(row.name) ? "minor" : "plain";
}

/** The ops that say most about a layer. */
function summarise(list) {
  const ops = Object.groupBy(opsAmong(list), prominence);
  const ranked = [ops.major, ops.plain, ops.minor].flatMap((some) => some ?? []);
  return [...new Set(ranked.map((row) => row.label || shortName(row)))].slice(0, 6).join(", ");
}

/** `addf, mulf`: what a generic op or a reduction computes. */
function summariseRegion(body) {
  body.summary ??= [...new Set(opsAmong(body.rows.slice(0, -1)).map((row) => row.name.split(".").at(-1)))];
  return body.summary.slice(0, 3).join(", ") + (body.summary.length > 3 ? ", …" : "");
}

function spanOfNames(list) {
  const names = opsAmong(list).flatMap((row) => row.results[0]?.name ?? []);
  return names.length ? `${names[0]} to ${names.at(-1)}` : "";
}

function describeGroup(node) {
  const isLayers = node.kind === "repeat" || node.kind === "copy";
  node.summary ??= node.kind === "copy" ? spanOfNames(node.rows) : summarise(node.sample ?? node.rows);
  node.last ??= isLayers ? opsAmong(node.rows).at(-1).results : [];
  return [[make(`span.group.${node.kind}`, node.title), make("span.operands", node.summary)], node.last];
}

/** Folded operands that only pass sizes are left out, and a folded constant is spelt out. */
function describeOperands(row) {
  const isCall = row.bodies.some((body) => body.isCallee);
  return row.operands.slice(0, 24).flatMap(({ name, type, row: source }, index) => {
    if (isShown(source) || row.isFolded) return name;
    if (type.contents.length && (isCall || (index > 0 && type.shape?.length))) return [];
    const literal = Number(/^value = (?:dense<)?(-?[\d.]+(?:e[-+]\d+)?)>?$/i.exec(source.attributes)?.[1]);
    return Math.abs(literal) < 2 ** 53 ? String(literal) : name;
  });
}

function describeRow({ row }) {
  const more = row.results.length > 1 ? `…+${row.results.length - 1}` : "";
  const inner = row.bodies.length === 1 && !row.label && summariseRegion(row.bodies[0]);
  const words = [
    row.results.length > 0 && make("span.name", row.results[0].name + more),
    !row.isArgument && make(`span.op.${prominence(row)}`, shortName(row)),
    row.label && make("span.label", row.label),
    inner && make("span.op", `{${inner}}`),
    make("span.operands", row.isArgument && !row.label ? "argument" : describeOperands(row).join(", ")),
  ];
  const isLast = row === row.body.rows.at(-1) && !row.results.length;
  return [words, isLast ? row.operands : row.results];
}

function lineElement(node, index, failing) {
  const [words, shown] = node.row ? describeRow(node) : describeGroup(node);
  const toggle = make("span.toggle");
  if (node.expand) onClick(toggle, () => setOpen(node, !node.isOpen));
  const bytes = shown.map((value) => countBytes(value.type));
  const total = bytes.length && !bytes.includes(undefined) ? bytes.reduce((a, b) => a + b) : undefined;
  const firstTypes = shown.slice(0, 4).map((value) => typeElement(value, node));
  const line = make(
    "div.line",
    make("span.code", toggle, words),
    make("span.types", joined(firstTypes, ", "), shown.length > 4 && ", …"),
    make("span.bytes", formatBytes(total)),
  );
  line.id = `line${index}`;
  line.role = "treeitem";
  line.ariaLevel = node.depth + 1;
  line.ariaSelected = node === selected;
  if (node.expand) line.ariaExpanded = Boolean(node.isOpen);
  line.style.top = `${index * LINE_HEIGHT}px`;
  line.style.setProperty("--depth", Math.min(node.depth, 16));
  if (node.row?.isFolded) line.classList.add("folded");
  if (node.row?.message) line.classList.add(node.row.message.severity);
  if (failing.has(node.row)) line.classList.add("error");
  return onClick(line, () => {
    if (node.expand && (!node.row || !node.isOpen || node === selected)) setOpen(node, !node.isOpen);
    select(node);
  });
}

function drawLines() {
  const first = Math.max(0, Math.floor(listing.scrollTop / LINE_HEIGHT) - 10);
  const inSight = lines.slice(first, first + Math.ceil(listing.clientHeight / LINE_HEIGHT) + 20);
  const failing = new Set(conditions.filter(({ formula }) => formula.value === false).map(({ row }) => row));
  failing.delete(undefined);
  byId("lines").replaceChildren(...inSight.map((node, index) => lineElement(node, first + index, failing)));
  listing.setAttribute("aria-activedescendant", `line${lines.indexOf(selected)}`);
}

function layOutLines() {
  lines = flattenTree();
  byId("lines").style.height = `${lines.length * LINE_HEIGHT}px`;
  drawLines();
}

function setOpen(node, isOpen) {
  node.isOpen = isOpen;
  layOutLines();
}

/** Marks the node, and scrolls to it by no more than it takes, or else to the middle. */
function highlight(node) {
  selected = node;
  const top = lines.indexOf(node) * LINE_HEIGHT;
  const [least, most] = [top + 2 * LINE_HEIGHT - listing.clientHeight, top - LINE_HEIGHT];
  const nearest = Math.max(least, Math.min(most, listing.scrollTop));
  const isFar = Math.abs(nearest - listing.scrollTop) > 2 * LINE_HEIGHT;
  listing.scrollTop = isFar ? (least + most) / 2 : nearest;
  drawLines();
}

function select(node) {
  highlight(node);
  if (node.row) inspectRow(node.row);
}

/** Brings a row into sight, by way of the calls around the selection where it has a choice. */
function reveal(row, route = routeTo(selected)) {
  const { node, undoing } = uncover(row, route);
  layOutLines();
  highlight(node);
  return undoing;
}

function goTo(row, route) {
  reveal(row, route);
  inspectRow(row);
}

function handleListingKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !lines.length) return;
  const at = lines.indexOf(selected);
  const page = Math.floor(listing.clientHeight / LINE_HEIGHT) - 1;
  const moves = {
    ArrowDown: at + 1, j: at + 1, ArrowUp: at - 1, k: at - 1,
    PageDown: at + page, PageUp: at - page, Home: 0, End: Infinity,
  };
  if (event.key in moves) {
    select(lines[Math.max(0, Math.min(lines.length - 1, moves[event.key]))]);
  } else if (at < 0) {
    return;
  } else if (event.key === "ArrowLeft" && !selected.isOpen) {
    if (selected.parent !== root) select(selected.parent);
  } else if (["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) {
    if (selected.expand) setOpen(selected, event.key === "ArrowRight" || !selected.isOpen);
  } else {
    return;
  }
  event.preventDefault();
}
