"""Runs each .mlir and .test file below this folder by its RUN lines."""

import os
from pathlib import Path

import lit.formats

source = Path(__file__).resolve().parent
repository = source.parents[1]
build = Path(config.test_exec_root).parents[1]

config.name = "shapewright"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source)
config.substitutions.append(("%repository", str(repository)))
config.substitutions.append(("%build", str(build)))

folders = [build / "bin", config.llvm_tools, repository / ".venv" / "bin", os.environ["PATH"]]
config.environment["PATH"] = os.pathsep.join(map(str, folders))
