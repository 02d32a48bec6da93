"""The examples of the README and the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    """The fenced blocks in a language, under names such as `graph-0`."""
    return {
        f"{page.stem}-{number}": block
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
        )
    }


def printed_by(block):
    """A comment after a `print` is what it prints."""
    return re.findall(r"^print\(.*  # (.*)$", block, re.M)
