"""Seeds a corpus for each fuzz target, and runs libFuzzer on it until its time is up."""

import argparse
import hashlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build" / "sanitize"
TARGETS = sorted(path.stem for path in (HERE / "inputs").glob("*.txt"))
PROGRAM_FOLDERS = [ROOT / "tests" / "lit", ROOT.parent / "shared"]
MAX_PROGRAM, MAX_OTHER = 4096, 512


def split_programs(text: str) -> Iterator[str]:
    """The parts of a test file, and each of their functions alone."""
    for part in re.split(r"^// ?---.*$", text, flags=re.MULTILINE):
        code = re.sub(r"^ *//(?! (shape|value|assume): ).*\n", "", part, flags=re.MULTILINE)
        yield code
        aliases = "".join(re.findall(r"^[#!].*\n", code, flags=re.MULTILINE))
        functions = re.findall(r"^func\.func.*?^}", code, flags=re.MULTILINE | re.DOTALL)
        if len(functions) > 1:
            yield from (aliases + function for function in functions)


def find_seeds(target: str) -> Iterator[str]:
    for seed in (HERE / "inputs" / f"{target}.txt").read_text().split("\n// -----\n"):
        yield re.sub(r"^// says: .*\n", "", seed, flags=re.MULTILINE)
    if target == "programs":
        for folder in PROGRAM_FOLDERS:
            for path in folder.rglob("*.mlir"):
                yield from split_programs(path.read_text())


def fuzz(target: str, seconds: int) -> bool:
    limit = MAX_PROGRAM if target == "programs" else MAX_OTHER
    corpus = BUILD / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in (text.strip().encode() for text in find_seeds(target)):
        if len(seed) <= limit:
            (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    options = {
        "artifact_prefix": f"{BUILD / target}-",
        # What MLIR's parser held is lost if it has to be left after a crash.
        "detect_leaks": int(target != "programs"),
        "dict": HERE / "dictionary.txt",
        "max_len": limit,
        "max_total_time": seconds,
        "mutate_depth": 3,
        "print_final_stats": 1,
        "timeout": 30,
    }
    flags = [f"-{name}={value}" for name, value in options.items()]
    command = [BUILD / "bin" / "shapewright-fuzz", f"--target={target}", *flags, corpus]
    return subprocess.run(command).returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=1200, help="for each target")
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; by default all")
    arguments = parser.parse_args()
    chosen = arguments.targets or TARGETS
    if failed := [target for target in chosen if not fuzz(target, arguments.seconds)]:
        sys.exit(f"There are findings for {', '.join(failed)}, in {BUILD}")
