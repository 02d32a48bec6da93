"""`python -m references MODULE FUNCTION FOLDER` records a reference in FOLDER/calls.pickle.

PyTorch lives in an environment of its own, so its references run as a separate process.
"""

import importlib
import pickle
import sys
from pathlib import Path

module, function, folder = sys.argv[1:]
reference = getattr(importlib.import_module(f"references.{module}"), function)
recording = pickle.dumps(reference(Path(folder)))
(Path(folder) / "calls.pickle").write_bytes(recording)
