// The search box. It looks at names, shapes, attributes and source lines, in collapsed parts too.

const searchBox = byId("search");
let matches = [];
let currentMatch = 0;
let undoMatch = null;

function typeText(type) {
  if (type.members.length) return type.members.map(typeText).join(", ");
  return type.element + (type.shape ? `[${type.shape.map((size) => size.text).join(",")}]` : "");
}

/** Blanks do not count, so `past+s` finds `past + s`. */
const normalise = (text) => text.toLowerCase().replaceAll(" ", "");

function searchText(row) {
  if (row.searchText) return row.searchText;
  const results = row.results.flatMap((value) => [value.name, typeText(value.type)]);
  row.searchText = normalise([row.name, row.label, ...results, row.attributes, row.origin].join("\n"));
  return row.searchText;
}

function showMatch(step) {
  const label = byId("matches");
  // What was opened only for the last match closes again, unless the user has moved on from it.
  if (undoMatch?.node === selected) {
    for (const undo of undoMatch.steps) undo();
    layOutLines();
  }
  undoMatch = null;
  if (!matches.length) {
    label.textContent = searchBox.value.trim() ? "none" : "/";
    return;
  }
  currentMatch = (currentMatch + step + matches.length) % matches.length;
  label.textContent = `${currentMatch + 1} of ${matches.length}`;
  const steps = reveal(matches[currentMatch]);
  undoMatch = { node: selected, steps };
  inspectRow(selected.row);
}

function search() {
  const query = normalise(searchBox.value);
  const isNamed = (row) => row.results.some((value) => value.name.toLowerCase() === query);
  const rank = (row) => (isNamed(row) ? 0 : isShown(row) ? 1 : 2);
  matches = query ? rows.filter((row) => searchText(row).includes(query)).sort((a, b) => rank(a) - rank(b)) : [];
  currentMatch = 0;
  showMatch(0);
}
