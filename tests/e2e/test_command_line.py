"""The contract of the command line: exit statuses, messages, and care with files."""

import json
import os
import resource
import signal
import subprocess

import jax
import numpy as np
import pytest
from driver import PROGRAM, attempt, infer, shapewright

DOUBLE = """\
func.func @main(%rows: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %0 = stablehlo.concatenate %rows, %rows, dim = 0 : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
"""
STALE = DOUBLE.replace("?", "3")
COMMANDS = ["infer", "check", "refine", "lower"]


@pytest.fixture
def model(tmp_path):
    path = tmp_path / "modèle 1.mlir"
    path.write_text(DOUBLE)
    return path


@pytest.fixture(scope="module")
def exported():
    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, 2*n"), np.float32)
    return jax.export.export(jax.jit(lambda x: x.reshape(-1, 2)))(spec)


def assert_one_message(done, status, fragment):
    assert (done.returncode, done.stdout) == (status, "")
    assert done.stderr.count("error: ") == 1, done.stderr
    assert fragment in done.stderr


UNREADABLE = {
    "empty": (b"", "is empty"),
    "only comments": (b"// nothing yet\n\n", "is empty"),
    "cut in a line": (DOUBLE[:90].encode(), "is cut off"),
    "cut in the first line": (DOUBLE[:30].encode(), "is cut off"),
    "cut after a line": (DOUBLE[:-2].encode(), "is cut off"),
    "prose": (b"Dear reader,\nthis is no program.\n", "is not MLIR"),
    "python": (b"import jax\n\nprint(jax.numpy.ones(3) % 2)\n", "is not MLIR"),
    "json": (b'{"a": 1}\n', "is not MLIR"),
    "binary": (bytes(range(256)), "is a binary file"),
    "npy": (b"\x93NUMPY\x01\x00v\x00{", "NumPy"),
    "safetensors": (b"\x02\0\0\0\0\0\0\0{}", "safetensors"),
    "onnx": (b"\x08\x08\x12\x07pytorch\x1a\x032.1", "ONNX"),
    "tflite": (b"\x1c\0\0\0TFL3\x14\0", "TFLite"),
    "torch": (
        b"func.func @main(%x: !torch.vtensor<[?],f32>) {\n%0 = torch.constant.int 0\n}\n",
        "output_type='stablehlo'",
    ),
    "cut bytecode": (b"ML\xefR\x0dMLIR22\0\x01", "damaged"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_unreadable_file(model, kind):
    contents, fragment = UNREADABLE[kind]
    model.write_bytes(contents)
    for command in COMMANDS:
        assert_one_message(attempt(command, model), 2, fragment)


def test_missing_file_and_folder(tmp_path):
    assert_one_message(attempt("infer", tmp_path / "absent.mlir"), 2, "No such file")
    assert_one_message(attempt("infer", tmp_path), 2, "Is a directory")


@pytest.mark.parametrize("serialised", ["mlir_module_serialized", "serialize"])
def test_jax_artifact_says_how_to_get_text(exported, tmp_path, serialised, capsys):
    contents = getattr(exported, serialised)
    path = tmp_path / "artifact"
    path.write_bytes(contents() if callable(contents) else contents)
    done = attempt("infer", path)
    assert_one_message(done, 2, "VHLO bytecode")

    exec(done.stderr.splitlines()[-1].strip(), {"PATH": path})
    assert infer(capsys.readouterr().out)["results"][0]["shape"] == ["b*n", "2"]


@pytest.mark.parametrize(
    ("arguments", "status", "fragment"),
    [
        (["--jsn"], 2, "unknown option '--jsn'; did you mean '--json'?"),
        (["--shape", "0=n"], 2, "has rank 2, not 1"),
        (["--shape", "1=n,6"], 2, "has 1 arguments"),
        (["--shape", "cols=n,6"], 2, "no argument named 'cols'"),
        (["--shape", "0=n+,6"], 2, "--shape 0=n+,6: "),
        (["--shape", "0=-1,6"], 2, "cannot be a size"),
        (["--shape", "0=1,6", "--shape", "0=2,6"], 2, "given twice"),
        (["--value", "0=3"], 2, "not a single integer"),
        (["--shape", "0=batch,6", "--dim", "bacth=2"], 2, "did you mean 'batch'?"),
        (["--entry", "mian"], 2, "did you mean 'main'?"),
        (["--shape", "0=4,7"], 1, "is given as 7, and must be 6"),
        (["--shape", "0=n,6", "--assume", "n > 4", "--dim", "n=2"], 1, "cannot hold"),
    ],
)
def test_wrong_options(model, arguments, status, fragment):
    assert_one_message(attempt("infer", model, *arguments), status, fragment)


def test_wrong_command():
    assert_one_message(attempt("infre", "x.mlir"), 2, "did you mean 'infer'?")
    assert attempt().returncode == 2


def test_help_and_version():
    assert "Examples:" in shapewright("refine", "--help")
    assert shapewright("--version").startswith("shapewright 0.")


@pytest.mark.parametrize(
    "contents",
    [
        DOUBLE.replace("\n", "\r\n").encode(),
        DOUBLE.encode("utf-8-sig"),
        DOUBLE.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + DOUBLE).encode("utf-16-be"),
        f"module {{\n{DOUBLE}}}".encode(),
    ],
)
def test_files_as_people_save_them(model, contents):
    model.write_bytes(contents)
    report = json.loads(shapewright("infer", model, "--json", "--shape", "rows=n,_"))
    assert report["results"][0]["shape"] == ["2*n", "6"]


def test_names_with_spaces_and_accents():
    named = DOUBLE.replace("@main", '@"mon modèle"').replace(
        "xf32>) -> tensor<?x6xf32> {", 'xf32> {shapewright.name = "entrée 1"}) -> tensor<?x6xf32> {'
    )
    report = infer(named, "--entry", "mon modèle", "--shape", "entrée 1=n,6")
    assert (report["entry"], report["results"][0]["shape"]) == ("mon modèle", ["2*n", "6"])


def test_a_character_that_cannot_be_seen():
    done = attempt("check", "-", text=DOUBLE.replace("return ", "return\xa0"))
    assert_one_message(done, 1, "no-break spaces")


def test_debug_locations_are_kept_but_messages_point_into_the_file(exported, model):
    model.write_text(exported.mlir_module())
    lines = exported.mlir_module().splitlines()
    for needed in json.loads(shapewright("infer", model, "--json"))["requires"]:
        path, line, _ = needed["location"].rsplit(":", 2)
        assert path == str(model)
        assert "shape_assertion" in lines[int(line) - 1]

    assert __file__ in shapewright("refine", model, "--shape", "x=1,4")
    done = attempt("refine", model, "--shape", "0=1,5")
    assert done.returncode == 1
    assert done.stderr.startswith(f"{model}:")


@pytest.mark.parametrize("command", ["infer", "refine", "lower"])
def test_failure_leaves_the_output_alone(model, tmp_path, command):
    model.write_text(STALE)
    output = tmp_path / "out.mlir"
    assert attempt(command, model, "-o", output).returncode == 1
    assert list(tmp_path.iterdir()) == [model]
    assert attempt(command, model, "-o", model).returncode == 1
    assert model.read_text() == STALE


def test_output_that_does_not_fit(model, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    done = attempt("refine", model, "--shape", "0=2,6", "-o", model, preexec_fn=limit_file_size)
    assert_one_message(done, 2, "File too large")
    assert model.read_text() == DOUBLE
    assert list(tmp_path.iterdir()) == [model]
    assert_one_message(attempt("infer", model, "-o", tmp_path / "no/folder"), 2, "cannot write")
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(
            [PROGRAM, "infer", model], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr.count("No space left")) == (2, 1)


def test_messages_that_do_not_fit_keep_the_exit_status(tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert subprocess.run([PROGRAM, "infer", tmp_path / "absent"], stderr=full).returncode == 2


@pytest.mark.parametrize("inherits_ignored", [False, True])
def test_a_closed_pipe(model, inherits_ignored):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [PROGRAM, "lower", model],
        stdout=writing,
        stderr=subprocess.PIPE,
        restore_signals=not inherits_ignored,
    )
    os.close(writing)
    broken = (2, b"shapewright: error: cannot write the output: Broken pipe\n")
    assert (done.returncode, done.stderr) == (
        broken if inherits_ignored else (-signal.SIGPIPE, b"")
    )


@pytest.mark.parametrize("command", [["infer", "--all", "--json"], ["refine"], ["lower"]])
def test_output_is_the_same_on_every_run(exported, command):
    assert len({shapewright(*command, "-", text=exported.mlir_module()) for _ in range(5)}) == 1


def test_output_in_a_folder_with_a_percent_sign(model, tmp_path):
    (tmp_path / "100%").mkdir()
    shapewright("refine", model, "--shape", "0=2,6", "-o", tmp_path / "100%/out.mlir")
    assert "tensor<4x6xf32>" in (tmp_path / "100%/out.mlir").read_text()


def test_output_keeps_links_and_permissions(model, tmp_path):
    link = tmp_path / "link.mlir"
    link.symlink_to(model)
    model.chmod(0o600)
    shapewright("refine", link, "--shape", "0=2,6", "-o", link)
    assert link.is_symlink()
    assert "tensor<4x6xf32>" in model.read_text()
    assert model.stat().st_mode & 0o777 == 0o600


def test_report_of_a_model_with_300_weights_fits_a_screen():
    weights = "".join(f", %w{index}: tensor<{index + 1}xf32>" for index in range(300))
    text = shapewright(
        "infer",
        "-",
        text=DOUBLE.replace(
            "xf32>) -> tensor<?x6xf32> {", f"xf32>{weights}) -> tensor<?x6xf32> {{"
        ),
    )
    assert len(text.splitlines()) < 10
    assert "and 300 with static shapes" in text
