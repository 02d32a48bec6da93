# Every target sets up what it needs, starting from a fresh Debian 12 machine.

VENV := .venv
PYTHON := $(VENV)/bin/python
# The oldest IREE that static exports must compile on.
OLD_IREE := 3.7.0
OLD_VENV := build/iree-$(OLD_IREE)
CONFORM := PYTHONPATH=tests/conformance:tests/e2e
TORCH := build/torch
PREFIX ?= /usr/local
CONDA ?= micromamba
JOBS ?= $(shell nproc)
export PATH := $(abspath $(VENV))/bin:$(PATH)
export SHAPEWRIGHT := $(abspath build/bin/shapewright)

CXX_FILES = $(shell git ls-files --cached --others --exclude-standard '*.cpp' '*.h')

.PHONY: program build demo docs wheel install test test-packages conformance conformance-models \
	conformance-torch lint format bench acceptance sanitize fuzz packages clean

program: build/build.ninja ## Build build/bin/shapewright
	cmake --build --preset release -j $(JOBS) --target shapewright

build: build/build.ninja ## Build everything
	cmake --build --preset release -j $(JOBS)

demo: program $(VENV)/installed ## Take a JAX decoder through infer, lower and IREE
	$(PYTHON) examples/demo/demo.py build/demo

test: build $(VENV)/installed ## Run the unit, lit and end-to-end tests
	ctest --test-dir build -j $(JOBS) --output-on-failure
	$(VENV)/bin/lit -sv -j $(JOBS) build/tests/lit
	$(PYTHON) -m pytest -n $(JOBS)
	$(CONFORM) $(PYTHON) -m ops --jobs $(JOBS)

conformance: build $(VENV)/installed $(OLD_VENV)/installed ## Run every op and model on IREE, against references
	$(CONFORM) $(PYTHON) -m ops --jobs $(JOBS)
	$(CONFORM) $(OLD_VENV)/bin/python -m ops --jobs $(JOBS) --only static
	$(MAKE) conformance-models conformance-torch

conformance-models: build $(VENV)/installed $(TORCH)/installed ## Only the full-size models; ONLY=NAME picks some
	$(PYTHON) tests/conformance/models.py $(ONLY)

conformance-torch: program $(VENV)/installed $(TORCH)/installed ## Only the exports of torch-mlir
	$(CONFORM) $(PYTHON) -m pytest -n $(JOBS) tests/conformance/torch_exports.py

SEED ?= 0
DIFFERENTIAL := PYTHONPATH=build/python $(PYTHON) tests/e2e/differential.py --seed $(SEED)

differential: build $(VENV)/installed ## Compare 100,000 random programs with the specification, and 1,000 with JAX
	$(DIFFERENTIAL) rules 1000
	$(DIFFERENTIAL) formulas 100000
	$(DIFFERENTIAL) numbers 1000

lint: build $(VENV)/installed ## Run clang-format, clang-tidy, ruff and mypy
	clang-format-22 --dry-run --Werror $(CXX_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	run-clang-tidy-22 -p build -j $(JOBS) -quiet -hide-progress -source-filter '$(CURDIR)/(?!build/|$(VENV)/).*'

format: packages $(VENV)/installed ## Format all code
	clang-format-22 -i $(CXX_FILES)
	$(VENV)/bin/ruff format

# With the preset's flags, in a folder beside build/, ccache already has the objects.
wheel: $(VENV)/installed ## Leave a self-contained wheel in dist/
	rm -rf dist/shapewright-*.whl build-wheel/untagged
	$(PYTHON) -m pip wheel --no-deps --no-build-isolation --disable-pip-version-check \
		-C build-dir=build-wheel -C cmake.args=--preset=release --wheel-dir build-wheel/untagged .
	$(VENV)/bin/auditwheel repair --wheel-dir dist build-wheel/untagged/*.whl

install: build/build.ninja ## Install the programs, the plugin and the C++ package under PREFIX
	cmake --build --preset release -j $(JOBS) --target shapewright-package
	cmake --install build --prefix $(PREFIX)

test-packages: build wheel ## Use the wheel and the installed C++ package from outside the checkout
	$(PYTHON) -m pytest -n $(JOBS) --dist loadfile tests/packages

docs: build/build.ninja ## Write docs/ops.md, and the tables of docs/mlir.md
	cmake --build --preset release -j $(JOBS) --target shapewright-ops
	build/bin/shapewright-ops tests/lit/docs/Inputs/contents.mlir > docs/ops.md
	scripts/pass-table > build/mlir.md && mv build/mlir.md docs/mlir.md

bench: build $(VENV)/installed ## Time each feature beside its peers; ONLY=NAME picks one file of bench/
	$(PYTHON) bench/run.py $(ONLY)

acceptance: program $(VENV)/installed ## Run the checks in ../shared; EVERY=N samples the slow ones
	scripts/acceptance $(EVERY)

# mlir-opt cannot load a sanitized plugin, nor does ASan start under test_limits.py's cap on memory.
sanitize: export SHAPEWRIGHT := $(abspath build/sanitize/bin/shapewright)
sanitize: build build/sanitize/build.ninja ## Run the tests under ASan and UBSan, with assertions
	cmake --build --preset sanitize -j $(JOBS)
	ctest --test-dir build/sanitize -j $(JOBS) --output-on-failure
	$(VENV)/bin/lit -sv -j $(JOBS) build/sanitize/tests/lit --filter-out passes/passes.mlir
	$(PYTHON) -m pytest -n $(JOBS) tests/e2e --ignore tests/e2e/test_limits.py

fuzz: build/sanitize/build.ninja ## Run libFuzzer for 20 minutes a target; ONLY=NAME picks some
	cmake --build --preset sanitize -j $(JOBS) --target shapewright-fuzz
	$(PYTHON) tests/fuzz/run.py $(ONLY)

clean:
	rm -rf build build-wheel

packages:
	@scripts/install-packages

build/build.ninja: CMakePresets.json | $(VENV)/installed
	cmake --preset release
	@touch $@

build/sanitize/build.ninja: CMakePresets.json | $(VENV)/installed
	scripts/install-packages libclang-rt-22-dev
	cmake --preset sanitize
	@touch $@

$(VENV)/installed: requirements.txt | packages
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

$(OLD_VENV)/installed: | packages
	python3 -m venv $(OLD_VENV)
	$(OLD_VENV)/bin/python -m pip install --quiet --disable-pip-version-check \
		iree-base-compiler==$(OLD_IREE) iree-base-runtime==$(OLD_IREE)
	@touch $@

# PyPI's torch brings gigabytes of CUDA libraries; conda-forge has one without them.
$(TORCH)/installed:
	@command -v $(CONDA) > /dev/null || { echo "The references need $(CONDA) to install PyTorch." \
		"Install it, or name another conda program with CONDA=PATH."; exit 2; }
	$(CONDA) create --quiet --yes --prefix $(abspath $(TORCH)) --channel conda-forge python=3.11 pip pytorch-cpu=2.13
	$(TORCH)/bin/python -m pip install --quiet --disable-pip-version-check transformers==5.27.1
	$(TORCH)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps torch-mlir==20261001
	@touch $@
