"""Runs a reference in the Python environment that it needs, and keeps what it gives."""

import fcntl
import hashlib
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
TORCH_PYTHON = Path(os.environ.get("TORCH_PYTHON", "build/torch/bin/python")).absolute()


def execute(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode:
        # Of a Python traceback, only the end says what went wrong.
        is_traceback = "Traceback" in done.stderr
        text = done.stderr.splitlines()[-1] if is_traceback else done.stderr
        raise RuntimeError(text or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


def record(module, function, parent):
    """What the function of references/MODULE.py gives, kept until its source changes."""
    sources = [HERE / f"references/{name}.py" for name in (module, "calls")]
    key = b"".join(map(Path.read_bytes, sources)) + os.environb.get(b"WEIGHTS", b"")
    folder = parent / f"reference-{hashlib.sha256(key).hexdigest()[:12]}"
    parent.mkdir(parents=True, exist_ok=True)
    with (parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "calls.pickle").exists():
            for stale in parent.glob("reference-*"):
                shutil.rmtree(stale)
            folder.mkdir()
            python = sys.executable if module == "small" else TORCH_PYTHON
            environment = os.environ | {"PYTHONPATH": HERE}
            execute(python, "-m", "references", module, function, folder, env=environment)
    return pickle.loads((folder / "calls.pickle").read_bytes())
