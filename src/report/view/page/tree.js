// What is nested in what: bodies in ops, copies in repeats, and groups of arguments.
//
// A node has a `row`, or else is a group with a `title` and the `rows` that it spans. Children are
// made when first needed, so a large program costs only what is opened.

/** Folded rows that are shown all the same, because something points at them. */
const unfolded = new Set();
const folding = { isOn: true };
const MAX_LOOSE_ARGUMENTS = 8;

const isShown = (row) => !folding.isOn || !row.isFolded || unfolded.has(row);
const opsAmong = (list) => list.filter((row) => !row.isFolded && !row.isArgument);

const rowNode = (row) => ({ row, expand: row.bodies.length ? () => expandRow(row) : null });
const groupNode = (kind, title, list, expand = () => list.map(rowNode)) => ({ kind, title, rows: list, expand });

function repeatNode(body, bounds) {
  const copies = bounds.slice(1).map((end, index) => body.rows.slice(bounds[index], end));
  const period = opsAmong(copies[0]).length;
  const title = `${copies.length} × ${counted(period, "op")}`;
  const asLayers = () => copies.map((copy, index) => groupNode("copy", `${index + 1} of ${copies.length}`, copy));
  return { ...groupNode("repeat", title, copies.flat(), period > 3 ? asLayers : undefined), sample: copies[0] };
}

function expandBody(body) {
  const parts = [];
  let next = body.rows.findIndex((row) => !row.isArgument);
  if (next > MAX_LOOSE_ARGUMENTS) {
    parts.push(groupNode("arguments", counted(next, "argument"), body.rows.slice(0, next)));
  } else {
    next = 0;
  }
  for (const bounds of body.repeats) {
    parts.push(body.rows.slice(next, bounds[0]).map(rowNode), repeatNode(body, bounds));
    next = bounds.at(-1);
  }
  return [...parts, body.rows.slice(next).map(rowNode)].flat();
}

function expandRow(row) {
  if (row.bodies.length === 1) return expandBody(row.bodies[0]);
  return row.bodies.map((body, index) => groupNode("region", `region ${index}`, body.rows, () => expandBody(body)));
}

function expandTop() {
  const top = bodies[0].rows;
  if (!entry || top.length === 1) return top.map(rowNode);
  return [rowNode(entry), groupNode("rest", "not reached from the entry", top.slice(1))];
}

const root = { depth: -1, isOpen: true, expand: expandTop };

function childrenOf(parent) {
  parent.children ??= (parent.expand?.() ?? []).map((node) => Object.assign(node, { parent, depth: parent.depth + 1 }));
  return parent.children;
}

/** The nodes on screen, from top to bottom. */
function flattenTree() {
  const flat = [];
  for (const pending = [root]; pending.length; ) {
    const node = pending.pop();
    if (node.row && !isShown(node.row)) continue;
    if (node !== root) flat.push(node);
    if (node.isOpen) for (const child of childrenOf(node).toReversed()) pending.push(child);
  }
  return flat;
}

/** The call through which each body around the node was entered. */
function routeTo(node) {
  const route = new Map();
  for (let outer = node?.parent; outer; outer = outer.parent) {
    for (const body of outer.row?.bodies ?? []) route.set(body, outer.row);
  }
  return route;
}

/** Opens all that hides the row, and gives its node and the steps that undo this. */
function uncover(row, route) {
  const path = [];
  for (let step = row; step; step = route.get(step.body) ?? step.body.owner) path.unshift(step);
  const undoing = [];
  let node = root;
  for (const step of path) {
    if (!unfolded.has(step)) undoing.push(() => unfolded.delete(step));
    unfolded.add(step);
    do {
      const outer = node;
      if (!outer.isOpen) undoing.push(() => (outer.isOpen = false));
      outer.isOpen = true;
      node = childrenOf(node).find((child) => child.row === step || child.rows?.includes(step));
    } while (node.row !== step);
  }
  return { node, undoing };
}

/** Opens the first function and, if that only wraps a larger one as JAX's `main` does, that too. */
function openAtStart() {
  const weigh = (row) => opsAmong(row.bodies.flatMap((body) => body.rows)).length;
  for (let node = childrenOf(root)[0]; node; ) {
    node.isOpen = true;
    const own = weigh(node.row);
    const larger = childrenOf(node).filter(({ row }) => row && !row.isFolded && weigh(row) > own);
    node = own <= 4 && larger.length === 1 ? larger[0] : null;
  }
}
