"""`shapewright run` and `lower --external-weights`, against the real IREE."""

import json
import os
import pty
import resource
import shutil
import signal
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from driver import IREE_COMPILE, IREE_RUN, PROGRAM, attempt, shapewright
from ml_dtypes import bfloat16
from references.calls import save_weights

ADD = """\
func.func @main(%x: tensor<?x3xf32>, %y: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = stablehlo.add %x, %y : tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}
"""
WEIGHTED = """\
func.func @main(%w: tensor<2xbf16> {shapewright.parameter = "couche é.w"}, %x: tensor<2xf32>,
                %u: tensor<2xui8> {shapewright.parameter = "u"})
    -> (tensor<2xf32> {shapewright.name = "y"}, tensor<2xf32> {shapewright.name = "z"}) {
  %0 = stablehlo.convert %w : (tensor<2xbf16>) -> tensor<2xf32>
  %1 = stablehlo.multiply %0, %x : tensor<2xf32>
  %2 = stablehlo.convert %u : (tensor<2xui8>) -> tensor<2xf32>
  return %1, %2 : tensor<2xf32>, tensor<2xf32>
}
"""
WEIGHTS = {"couche é.w": np.array([0.5, -3], bfloat16), "u": np.array([7, 200], np.uint8)}


def rows(count):
    return np.arange(3 * count, dtype=np.float32).reshape(count, 3)


class Runner:
    """Runs the program in a folder of its own, which has its temporary files too."""

    def __init__(self, folder, cache):
        self.folder, self.out, self.cache = folder, folder / "100% résults", cache
        self.scratch = folder / "tmp"
        self.scratch.mkdir()
        self.env = {"SHAPEWRIGHT_IREE": str(Path(sys.executable).parent)}

    def command(self, text, arrays, *options):
        (self.folder / "model.mlir").write_text(text)
        command = ["run", self.folder / "model.mlir", "-o", self.out, *options]
        for index, array in enumerate(arrays):
            np.save(self.folder / f"in {index}.npy", array)
            command += ["--input", self.folder / f"in {index}.npy"]
        return command

    def environment(self):
        places = {"SHAPEWRIGHT_CACHE": str(self.cache), "TMPDIR": str(self.scratch)}
        return os.environ | places | self.env

    def attempt(self, text, arrays, *options, **settings):
        done = attempt(*self.command(text, arrays, *options), env=self.environment(), **settings)
        assert not list(self.scratch.iterdir())
        return done

    def __call__(self, text, arrays, *options):
        done = self.attempt(text, arrays, *options)
        assert (done.returncode, done.stderr) == (0, "")
        return [np.load(line.rpartition(": ")[0]) for line in done.stdout.splitlines()]

    def refusal(self, status, text, arrays, *options, **settings):
        done = self.attempt(text, arrays, *options, **settings)
        assert (done.returncode, done.stdout) == (status, ""), done.stderr
        assert done.stderr.count("shapewright: error: ") == 1, done.stderr
        assert not self.out.exists()
        return done.stderr

    def entries(self):
        return sorted(self.cache.glob("llvmcache-*"))

    def use_compiler(self, script):
        """Puts a shell script in the place of iree-compile, with an empty cache."""
        tools = self.folder / "tools"
        if not tools.exists():
            tools.mkdir()
            (tools / "iree-run-module").symlink_to(IREE_RUN)
        compiler = tools / "iree-compile"
        compiler.write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && exec /bin/cat {tools}/version\n{script}'
        )
        compiler.chmod(0o755)
        (tools / "version").write_text("1")
        self.env["SHAPEWRIGHT_IREE"], self.cache = str(tools), self.folder / "me@work/cache"
        return tools


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def run(tmp_path, cache):
    return Runner(tmp_path, cache)


def test_one_compiled_module_serves_every_size(run):
    run(ADD, [rows(1), rows(1)])
    compiled = {entry: entry.stat().st_ino for entry in run.entries()}
    for count in [0, 5, 1000]:
        [result] = run(ADD, [rows(count), 2 * rows(count)])
        np.testing.assert_array_equal(result, 3 * rows(count), strict=True)
    assert compiled and {entry: entry.stat().st_ino for entry in run.entries()} == compiled
    assert [file.name for file in run.out.iterdir()] == ["result0.npy"]


def test_every_type_keeps_its_precision_in_any_layout(run):
    base = np.arange(24).reshape(2, 3, 4)
    arrays = {f"i{bits}": (base - 2 ** (bits - 3)).astype(f"int{bits}") for bits in (8, 16, 32, 64)}
    for bits in (8, 16, 32, 64):
        arrays[f"ui{bits}"] = (base + 2 ** (bits - 2)).astype(f"uint{bits}")
    arrays |= {f"f{bits}": (base / 7).astype(f"float{bits}") for bits in (16, 32, 64)}
    for bits in (32, 64):
        arrays[f"complex<f{bits}>"] = (base / 7 - 3j).astype(f"complex{2 * bits}")
    arrays |= {"i1": base % 3 == 0, "bf16": (base / 7).astype(bfloat16)}
    types = [f"tensor<?x3x?x{element}>" for element in arrays]
    text = f"""func.func @main({", ".join(f"%a{i}: {t}" for i, t in enumerate(types))})
        -> ({", ".join(types)}) {{
      {" ".join(f"%{i} = stablehlo.add %a{i}, %a{i} : {t}" for i, t in enumerate(types))}
      return {", ".join(f"%{i}" for i in range(len(types)))} : {", ".join(types)} }}"""

    def big_endian(array):
        return array if array.dtype == bfloat16 else array.astype(array.dtype.newbyteorder(">"))

    for layout in [np.asarray, np.asfortranarray, big_endian]:
        results = run(text, [layout(array) for array in arrays.values()])
        for result, array in zip(results, arrays.values(), strict=True):
            got = result.view(bfloat16) if result.dtype.kind == "V" else result
            np.testing.assert_array_equal(got, array + array, strict=True)


def test_f64_functions_and_scalar_arguments(run):
    text = """func.func @f(%x: tensor<?xf64>, %k: index, %s: f32) -> (tensor<?xf64>, index, f32) {
      %0 = stablehlo.exponential %x : tensor<?xf64>
      %1 = arith.addi %k, %k : index
      return %0, %1, %s : tensor<?xf64>, index, f32 }"""
    x = np.linspace(-3, 3, 7)
    powers, doubled, same = run(text, [x, np.int64(-21), np.float32(0.1)])
    np.testing.assert_allclose(powers, np.exp(x), rtol=1e-14)
    assert (doubled.shape, doubled, same) == ((), -42, np.float32(0.1))


def test_unknown_ranks_need_refining(run):
    text = """func.func @main(%x: tensor<*xf32>) -> tensor<*xf32> {
      return %x : tensor<*xf32> }"""
    assert "shapewright refine" in run.refusal(2, text, [rows(2)])
    refined = shapewright("refine", "-", "--shape", "0=n,3", text=text)
    assert np.array_equal(run(refined, [rows(2)]), [rows(2)])


def test_tosa(run):
    text = """func.func @main(%x: tensor<?x3xf32>) -> tensor<?x1xf32> {
      %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
      return %0 : tensor<?x1xf32> }"""
    assert np.array_equal(run(text, [rows(2)]), [[[2], [5]]])


def test_booleans_sum_by_or(run):
    text = """func.func @main(%x: tensor<?xi1>) -> tensor<i1> {
      %no = stablehlo.constant dense<false> : tensor<i1>
      %0 = stablehlo.reduce(%x init: %no) applies stablehlo.add across dimensions = [0]
          : (tensor<?xi1>, tensor<i1>) -> tensor<i1>
      return %0 : tensor<i1> }"""
    assert run(text, [np.array([True, True, False])]) == [True]


@pytest.mark.parametrize("flags", [[], ["--iree-flag=--iree-opt-level=O3"]])
def test_illegal_sizes_get_the_guards_message(run, flags):
    message = run.refusal(1, ADD, [rows(2), rows(5)], *flags)
    assert "argument 1" in message and "input 1 is f32[5, 3]" in message
    assert "PRECONDITION" not in message and "invoking" not in message


def test_assumptions_are_guarded(run):
    options = ["--shape", "0=n,3", "--assume", "n % 2 == 0"]
    assert "n % 2 == 0" in run.refusal(1, ADD, [rows(3), rows(3)], *options)


@pytest.mark.parametrize(
    ("second", "status", "fragment"),
    [
        ([], 2, "@main takes 2 inputs, but was given 1"),
        ([np.ones((2, 3))], 2, "wrong element type: it is f64[2, 3], but @main takes f32[?, 3]"),
        ([rows(2).ravel()], 2, "input 1 has the wrong rank"),
        ([np.ones((2, 4), np.float32)], 1, "wrong size on axis 1"),
        ([np.array(["text"])], 2, "in 1.npy': NumPy's type '<U4'"),
    ],
)
def test_wrong_inputs_are_refused_before_compiling(run, second, status, fragment):
    run.use_compiler("exit 1")
    assert fragment in run.refusal(status, ADD, [rows(2), *second])


def test_parameters_come_from_a_file_or_a_folder(run):
    x = np.array([4, 5], np.float32)
    shards = run.folder / "a=b"
    shards.mkdir()
    for index, (key, array) in enumerate(WEIGHTS.items()):
        save_weights(shards / f"{index}.safetensors", {key: array})
    for weights in [save_weights(run.folder / "w.safetensors", WEIGHTS), shards]:
        assert np.array_equal(run(WEIGHTED, [x], "--parameters", weights), [[2, -15], [7, 200]])
    assert sorted(file.name for file in run.out.iterdir()) == ["y.npy", "z.npy"]


def test_keys_that_the_weights_file_writes_with_escapes(run):
    entries = (
        {"dtype": "BF16", "shape": [2], "data_offsets": [0, 4]},
        {"dtype": "U8", "shape": [2], "data_offsets": [4, 6]},
    )
    header = json.dumps(dict(zip(["couche é.w", 'u"'], entries, strict=True))).encode()
    assert b"\\u00e9" in header
    path = run.folder / "w.safetensors"
    path.write_bytes(
        struct.pack("<Q", len(header))
        + header
        + b"".join(map(np.ndarray.tobytes, WEIGHTS.values()))
    )
    text = WEIGHTED.replace('"u"', r'"u\""')
    assert np.array_equal(
        run(text, [np.float32([4, 5])], "--parameters", path), [[2, -15], [7, 200]]
    )


def test_wrong_weights_are_all_named_before_compiling(run):
    run.use_compiler("exit 1")
    path = save_weights(run.folder / "w.safetensors", {"u": np.zeros(3, np.uint8)})
    message = run.refusal(2, WEIGHTED, [np.ones(2, np.float32)], "--parameters", path)
    assert "no tensor 'couche é.w'" in message
    assert "'u' is u8[3], but the program needs u8[2]" in message


def test_parameters_without_weights_are_inputs(run):
    x = np.array([4, 5], np.float32)
    assert "name a weights file to load the 2 that" in run.refusal(2, WEIGHTED, [x])
    scale, codes = WEIGHTS.values()
    assert np.array_equal(run(WEIGHTED, [scale, x, codes]), [[2, -15], [7, 200]])


def test_lower_turns_parameters_into_loads():
    lowered = shapewright("lower", "-", "--external-weights", text=WEIGHTED)
    assert '#flow.parameter.named<"model"::"u"> : tensor<2xi8>' in lowered
    assert "%arg1" not in lowered
    assert "flow." not in shapewright("lower", "-", text=WEIGHTED)
    dynamic = ADD.replace("%y: tensor<?x3xf32>", '%y: tensor<?x3xf32> {shapewright.parameter="y"}')
    done = attempt("lower", "-", "--external-weights", text=dynamic)
    assert done.returncode == 1 and "must be a tensor of static shape" in done.stderr


def test_only_a_terminal_gets_progress_and_colour(run):
    run.use_compiler("exit 1")
    run.env["TERM"] = "xterm"
    piped = run.refusal(1, ADD, [rows(1), rows(1)])
    assert piped.startswith("shapewright: error: ")
    assert "\x1b" not in piped

    screen, terminal = pty.openpty()
    command = [PROGRAM, *run.command(ADD, [rows(1), rows(1)])]
    subprocess.run(command, env=run.environment(), stderr=terminal)
    os.close(terminal)
    with os.fdopen(screen, errors="replace") as shown:
        assert shown.readline().startswith("compiling with IREE")
        assert "\x1b[0;1;31merror: " in shown.readline()


def test_says_how_to_install_iree(run):
    run.env["SHAPEWRIGHT_IREE"] = str(run.scratch)
    assert "pip install iree-base-compiler" in run.refusal(2, ADD, [rows(1), rows(1)])


@pytest.mark.parametrize("place", ["path", "build/bin", ".venv/bin"])
def test_finds_iree(run, place):
    program = run.folder / "build/bin/shapewright"
    program.parent.mkdir(parents=True)
    shutil.copy(PROGRAM, program)
    tools = run.use_compiler("echo found me >&2; exit 1")
    shutil.copytree(tools, run.folder / place, symlinks=True, dirs_exist_ok=True)
    # Only an IREE beside the program goes before the one on the path.
    path = Path(sys.executable).parent if place == "build/bin" else run.folder / "path"
    run.env = {"SHAPEWRIGHT_IREE": "", "PATH": str(path)}
    command = [program, *run.command(ADD, [rows(1), rows(1)])]
    assert b"found me" in subprocess.run(command, env=run.environment(), capture_output=True).stderr


def test_another_version_of_iree_compiles_again(run):
    tools = run.use_compiler(f'exec "{IREE_COMPILE}" "$@"')
    for version, count in [("1", 1), ("1", 1), ("2", 2)]:
        (tools / "version").write_text(version)
        run(ADD, [rows(1), rows(1)])
        assert len(run.entries()) == count
    assert run.cache.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("script", "fragment"),
    [("echo half a module; kill -KILL $$", "Killed"), ("exit 0", "wrote no module")],
)
def test_a_compiler_that_dies_leaves_no_entry(run, script, fragment):
    run.use_compiler(script)
    assert fragment in run.refusal(1, ADD, [rows(1), rows(1)])
    assert not run.entries()


@pytest.mark.parametrize(
    ("script", "fragment"),
    [("kill -SEGV $$", "Segmentation fault"), ("exit 0", "cannot read the results")],
)
def test_a_runtime_that_dies_leaves_no_results(run, script, fragment):
    runner = run.use_compiler("echo a module") / "iree-run-module"
    runner.unlink()
    runner.write_text(f"#!/bin/sh\nulimit -c 0; {script}")
    runner.chmod(0o755)
    assert fragment in run.refusal(1, ADD, [rows(1), rows(1)])


@pytest.fixture(scope="module")
def replay(tmp_path_factory, cache):
    """A script that gives what iree-compile once gave for ADD."""
    run = Runner(tmp_path_factory.mktemp("recorded"), cache)
    run.use_compiler(f'"{IREE_COMPILE}" "$@" | tee {run.folder}/module')
    run(ADD, [rows(1), rows(1)])
    return f"cat {run.folder}/module"


def test_a_damaged_entry_is_compiled_again(run, replay):
    run.use_compiler(replay)
    run(ADD, [rows(1), rows(1)])
    [entry] = run.entries()
    whole = entry.read_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for damaged in (b"", whole[:middle], flipped):
        entry.write_bytes(damaged)
        assert np.array_equal(run(ADD, [rows(2), rows(2)]), [2 * rows(2)])
        assert entry.read_bytes() == whole


def test_two_processes_compile_into_one_cache(run, replay):
    both = f"until [ -d {run.folder}/second ]; do sleep 0.01; done"
    run.use_compiler(f"mkdir {run.folder}/first || mkdir {run.folder}/second; {both}; {replay}")
    with ThreadPoolExecutor() as pool:
        command = run.command(ADD, [rows(2), rows(2)])
        for done in pool.map(
            lambda _: attempt(*command, env=run.environment(), timeout=60), range(2)
        ):
            assert (done.returncode, done.stderr) == (0, "")
    assert len(run.entries()) == 1
    assert np.array_equal(np.load(run.out / "result0.npy"), 2 * rows(2))


def test_a_hangup_under_nohup_changes_nothing(run, replay):
    run.use_compiler(f"kill -HUP $PPID; sleep 0.1; {replay}")
    done = run.attempt(
        ADD, [rows(1), rows(1)], preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_compiler_that_cannot_write_leaves_no_entry(run):
    run.use_compiler(f'exec "{IREE_COMPILE}" "$@" > /dev/full')
    assert "iree-compile failed" in run.refusal(1, ADD, [rows(1), rows(1)])
    assert not run.entries()


def test_ctrl_c_leaves_nothing(run):
    started = run.folder / "started"
    run.use_compiler(f"echo half a module; : > {started}; exec sleep 60")
    command = [PROGRAM, *run.command(ADD, [rows(1), rows(1)])]
    with subprocess.Popen(
        command,
        env=run.environment(),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not started.exists():
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    assert not (run.entries() or list(run.scratch.iterdir()) or run.out.exists())


def test_a_failure_keeps_the_earlier_results(run):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    run(ADD, [rows(2), rows(2)])
    assert run.attempt(ADD, [rows(2), rows(3)]).returncode == 1
    assert run.attempt(ADD, [rows(999), rows(999)], preexec_fn=limit_files).returncode == 2
    [kept] = run.out.iterdir()
    np.testing.assert_array_equal(np.load(kept), 2 * rows(2))
