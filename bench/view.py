"""`view` on a JAX decoder of about 25,000 ops: writing the page, and opening it in Chromium."""

import shutil
from collections.abc import Iterator

from harness import PROGRAM, SCRATCH, Row, process, race
from jax_decoder import LAYERS, describe, export
from playwright.sync_api import sync_playwright

AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def rows() -> Iterator[Row]:
    program, page = export(LAYERS), SCRATCH / "decoder.html"
    work = f"`view`, JAX decoder, {describe(program)}"
    ours, theirs = race(
        process([PROGRAM, "view", program, "-o", page]),
        process([PROGRAM, "infer", program, "--all", "--json"]),
    )
    yield Row(work, ours, "`infer --all --json`", theirs)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()

        def open_page() -> None:
            tab.goto(page.as_uri())
            tab.wait_for_selector(".line")
            tab.evaluate(AFTER_PAINT)

        opening, _ = race(open_page, lambda: tab.goto("about:blank"))
    yield Row(f"{work}, opening in Chromium", opening, "the limit", 2, goal=1)
