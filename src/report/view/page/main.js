// Start-up, and the controls that belong to no one panel.

/** Redraws all that depends on the typed sizes. */
function refresh() {
  evaluateFormulas();
  document.body.classList.toggle("concrete", typedSizes.size > 0 || symbols.size === 0);
  drawStatus();
  drawFindings();
  drawInspector();
  drawLines();
}

function toggleTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

function handleKey(event) {
  if (event.key === "Escape") {
    if (event.target !== searchBox) inspect(null);
    listing.focus();
  } else if (event.key === "/" && event.target !== searchBox) {
    searchBox.select();
  } else if (event.key === "Enter" && event.target === searchBox) {
    showMatch(event.shiftKey ? -1 : 1);
  } else {
    return;
  }
  event.preventDefault();
}

const fileName = strings[data.title].split("/").at(-1);
document.title = `${fileName} · Shapewright`;
byId("title").append(fileName, make("span.label", entry?.label));
byId("folded").textContent = rows.filter((row) => row.isFolded && !row.isArgument).length.toLocaleString("en");

byId("theme").addEventListener("click", toggleTheme);
byId("arithmetic").addEventListener("change", (event) => {
  folding.isOn = !event.target.checked;
  layOutLines();
  if (lines.includes(selected)) highlight(selected);
});
searchBox.addEventListener("input", search);
listing.addEventListener("scroll", drawLines);
listing.addEventListener("keydown", handleListingKey);
document.addEventListener("keydown", handleKey);
new ResizeObserver(drawLines).observe(listing);

buildSidebar();
refresh();
openAtStart();
layOutLines();
if (firstError?.row) {
  for (const { row } of messages) unfolded.add(row);
  goTo(firstError.row);
}
listing.focus({ preventScroll: true });
