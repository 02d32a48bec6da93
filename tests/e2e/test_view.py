"""`view`: the page in headless Chromium, with real clicks and keys, and the graph in Graphviz."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import attempt, evaluate, infer
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
REGROUP = (ROOT / "examples/regroup.mlir").read_text()

# The second call of @join is the one that cannot work.
CONFLICT = """
func.func @main(%x: tensor<?x4xf32>, %y: tensor<?x5xf32>) -> tensor<?x?xf32> {
  %a = tensor.cast %x : tensor<?x4xf32> to tensor<?x?xf32>
  %b = tensor.cast %y : tensor<?x5xf32> to tensor<?x?xf32>
  %good = call @join(%a, %a) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %bad = call @join(%good, %b) : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %bad : tensor<?x?xf32>
}
func.func private @join(%p: tensor<?x?xf32>, %q: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %minus = stablehlo.negate %p : tensor<?x?xf32>
  %both = stablehlo.concatenate %minus, %q, dim = 0
    : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %both : tensor<?x?xf32>
}
"""


def chain(names):
    """A function that applies the ops one after the other."""
    ops = [f"%{i + 1} = stablehlo.{name} %{i} : tensor<?xf32>" for i, name in enumerate(names)]
    head = "func.func @main(%0: tensor<?xf32>) -> tensor<?xf32> {"
    return "\n".join([head, *ops, f"return %{len(names)} : tensor<?xf32>", "}"])


def view(text, path, *options, status=0, **how):
    done = attempt("view", "-", "-o", path, *options, text=text, errors="replace", **how)
    assert done.returncode == status, done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 1400, "height": 900})
        browser.close()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a program's page, which must throw nothing and ask for no other file."""
    path = tmp_path / "page.html"
    errors, requests = [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda message: errors.append(message.text),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_page(text, *options, status=0):
        view(text, path, *options, status=status)
        tab.goto(path.as_uri())
        return tab

    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not errors
    assert set(requests) == {path.as_uri()}


def line(page, text):
    return page.locator(".line", has_text=text)


def selected(page):
    return page.locator(".line[aria-selected=true]")


def type_sizes(page, **sizes):
    for name, size in sizes.items():
        page.fill(f"input[name={name}]", str(size))


def test_size_arithmetic_is_folded_until_asked_for(show):
    page = show(REGROUP, "--shape", "0=n,6")
    expect(page.locator(".line .op")).to_have_text(["func", "dynamic_reshape", "return"])
    expect(line(page, "dynamic_reshape").locator(".type")).to_have_text("f32[3*(n//2), 4]")
    page.check("#arithmetic")
    expect(line(page, "multiply").locator(".type")).to_have_text("i32[] = 6*n")


def test_a_size_leads_to_its_op_and_a_condition_to_the_op_that_needs_it(show):
    page = show(REGROUP, "--shape", "0=n,6")
    line(page, "return").locator(".size").first.click()
    expect(page.locator("#inspector .origin")).to_have_text("nargument 0, axis 0")
    page.click("#inspector .source .link")
    expect(selected(page)).to_contain_text("%mdivide")

    page.click("#sidebar .condition")
    expect(selected(page)).to_contain_text("dynamic_reshape")
    expect(page.locator("#inspector")).to_contain_text("<stdin>:12:13")
    expect(page.locator("#inspector")).to_contain_text("the number of elements")


def test_typed_sizes_give_shapes_bytes_and_failing_conditions(show):
    page = show(REGROUP, "--shape", "0=n,6")
    reshape = line(page, "dynamic_reshape")
    page.click("input[name=n]")
    page.keyboard.type("128")
    expect(reshape.locator(".type")).to_have_text("f32[192, 4]")
    expect(reshape.locator(".bytes")).to_have_text("3 KiB")
    expect(page.locator("#status")).to_have_text("All conditions hold")

    page.keyboard.press("ArrowUp")
    expect(page.locator(".condition.fails code")).to_have_text("n % 2 == 0")
    expect(page.locator(".line.error .op")).to_have_text("dynamic_reshape")
    expect(page.locator("#status")).to_have_text("1 condition fails")

    type_sizes(page, n=-2)
    expect(page.locator("input[name=n]")).to_have_attribute("aria-invalid", "true")
    expect(reshape.locator(".type")).to_have_text("f32[3*(n//2), 4]")


def test_formulas_have_the_values_that_python_gives_them(show):
    formulas = [
        "(a - 7)//(b + 1) + 9",
        "(a - 7) % (b + 1)",
        "a*a*b + 9007199254740993",
        "max(a - b, min(b, 3))",
        "a//b if b != 0 and a > 2 or a == 1 else 5",
    ]
    text = f"func.func @main(%x: tensor<{'?x' * (len(formulas) + 2)}f32>) {{ return }}"
    options = ["--shape", "0=" + ",".join(["a", "b", *formulas])]
    report, page = infer(text, *options), show(text, *options)
    for a, b in itertools.product([2, 9, 2**70 + 1], [0, 3]):
        type_sizes(page, a=a, b=b)
        shape = [evaluate(report, size, {"a": a, "b": b}) for size in ["a", "b", *formulas]]
        expect(page.locator(".line .type")).to_have_text(f"f32{shape}")


def test_an_invalid_program_opens_at_its_conflict(show):
    page = show(CONFLICT, "--shape", "x=n,4", "--shape", "y=m,5", status=1)
    expect(page.locator("#status")).to_have_text("Invalid program")
    expect(page.locator("#messages .error")).to_contain_text("'stablehlo.concatenate' op")
    expect(page.locator(".line.error")).to_contain_text("%both")
    expect(line(page, "negate").locator(".type")).to_have_text("f32[2*n, 4]")
    expect(page.locator(".line.error .type.declared")).to_have_text("f32[?, ?]")
    page.locator("#messages .note", has_text="reached through this call").click()
    expect(selected(page)).to_contain_text("%badcall")


@pytest.mark.parametrize(
    ("broken", "marked"),
    [("return %x : tensor<2xf32>", ["return"]), ("return %nothing : tensor<3xf32>", [])],
    ids=["structure", "syntax"],
)
def test_a_program_that_cannot_be_analysed_opens_too(show, broken, marked):
    page = show(f"func.func @f(%x: tensor<2xf32>) -> tensor<3xf32> {{\n{broken}\n}}", status=1)
    expect(page.locator("#messages .error .place")).to_contain_text("<stdin>:2:")
    expect(page.locator(".line.error .op")).to_have_text(marked)


def test_a_jax_decoder_collapses_into_its_layers(show):
    sys.path.append(str(ROOT / "examples/demo"))
    import decoder

    page = show(decoder.export(decoder.make_weights(3)).mlir_module())
    page.keyboard.press("End")
    line(page, "3 × ").click()  # noqa: RUF001
    expect(page.locator(".group.copy")).to_have_text(["1 of 3", "2 of 3", "3 of 3"])
    expect(line(page, "3 of 3").locator(".type")).to_have_text("f32[b, s, 32]")

    # The cache grows inside a layer, in the function that `main` calls.
    page.locator("#sidebar .size", has_text="+").first.click()
    expect(page.locator("#inspector .source")).to_contain_text("stablehlo.concatenate")
    expect(page.locator("#inspector .source")).to_contain_text("decoder.py:")
    page.locator("#sidebar .condition", has_text="past").click()
    expect(selected(page)).to_contain_text("@shape_assertion")


def test_calls_of_separate_but_equal_functions_are_a_repeat(show):
    signature = "(tensor<?xf32>) -> tensor<?xf32>"
    text = chain(["abs"] * 8)
    for i in range(8):
        call = f"call @layer{i}(%{i}) : {signature}"
        text = text.replace(f"stablehlo.abs %{i} : tensor<?xf32>", call)
        text += chain(["tanh" if i < 7 else "sine"]).replace("@main", f"private @layer{i}")
    page = show(text)
    expect(page.locator(".group.repeat")).to_have_text("7 × 1 op")  # noqa: RUF001
    line(page, "@layer7").locator(".toggle").click()
    expect(line(page, "sine").locator(".type")).to_have_text("f32[n0]")


def test_search_and_keys_reach_into_a_long_program(show):
    layer = ["abs", "sine", "negate", "sine", "tanh"]
    page = show(chain(["sqrt", *layer * 300, "cbrt", *["floor"] * 7, "sqrt"]))
    expect(page.locator(".group.repeat")).to_have_text(["300 × 5 ops", "7 × 1 op"])  # noqa: RUF001

    page.keyboard.type("/negate")
    expect(page.locator("#matches")).to_have_text("1 of 300")
    page.keyboard.press("Shift+Enter")
    expect(selected(page)).to_contain_text("%1499negate")
    expect(selected(page)).to_be_in_viewport()
    assert page.locator(".line").count() < 100

    for key in ["Escape", "ArrowDown"]:
        page.keyboard.press(key)
    expect(selected(page)).to_contain_text("%1500sine")
    for key in ["ArrowLeft", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(selected(page)).to_contain_text("300 of 300")
    expect(line(page, "%1500")).to_have_count(0)
    page.fill("#search", "no such op")
    expect(page.locator("#matches")).to_have_text("none")


# As the user should see it, and as MLIR spells it.
ODD = """</script><b id="x">&lt; \\N ' {{data}} <!-- é\ufffd"""
SPELT = r"""</script><b id=\22x\22>&lt; \\N ' {{data}} <!-- é\FF"""
ODD_NAMES = f"""
func.func @"{SPELT}"(%x: tensor<?xf32> {{shapewright.name = "{SPELT}"}}) -> tensor<?xf32> {{
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %some = arith.cmpi sgt, %n, %c0 : index
  cf.assert %some, "{SPELT}"
  %y = "my.{SPELT}"(%x) {{"{SPELT}" = 1, sym_name = "\\00\\0A\\EF\\BF\\BF"}}
    : (tensor<?xf32>) -> tensor<?xf32> loc("{SPELT}":1:2)
  return %y : tensor<?xf32>
}}
"""


def test_strings_from_the_file_stay_text_in_the_page(show):
    page = show(ODD_NAMES)
    expect(page.locator("h1 .label")).to_have_text("@" + ODD)
    expect(line(page, "%x").first.locator(".label")).to_have_text(ODD)
    line(page, "my.").locator(".op").click()
    expect(page.locator("#inspector h3")).to_contain_text("my." + ODD)
    expect(page.locator("#inspector")).to_contain_text(f"exported from {ODD}:1:2")
    expect(page.locator("#inspector")).to_contain_text(f"{ODD} = 1")
    page.click("#sidebar .condition")
    expect(page.locator("#inspector")).to_contain_text(ODD)
    expect(page.locator("#x")).to_have_count(0)


def texts(svg, kind):
    """The text of each node, edge or cluster."""
    groups = ElementTree.fromstring(svg).iterfind(f".//{{*}}g[@class='{kind}']")
    return [" ".join(text.text.strip() for text in g.iterfind("{*}text")) for g in groups]


def test_strings_from_the_file_stay_text_in_the_graph(tmp_path):
    view(ODD_NAMES, tmp_path / "graph.svg")
    svg = (tmp_path / "graph.svg").read_bytes()
    assert texts(svg, "cluster") == ["@" + ODD]
    assert texts(svg, "node")[0] == "%x " + ODD
    assert texts(svg, "node")[1].startswith("my." + ODD)


def test_the_graph_has_shapes_on_its_edges(tmp_path):
    view(REGROUP, tmp_path / "graph.dot", "--shape", "0=n,6")
    svg = subprocess.check_output(["dot", "-Tsvg", tmp_path / "graph.dot"])
    assert texts(svg, "node") == ["%rows rows", "stablehlo.dynamic_reshape", "func.return"]
    assert texts(svg, "edge") == ["f32[n, 6]", "f32[3*(n//2), 4]"]


def test_the_graph_of_an_invalid_program_names_the_conflict(tmp_path):
    view(CONFLICT, tmp_path / "graph.svg", status=1)
    svg = (tmp_path / "graph.svg").read_bytes()
    assert texts(svg, "cluster") == ["@main", "@join", "@join"]
    assert sum("'stablehlo.concatenate' op" in text for text in texts(svg, "node")) == 1


@pytest.mark.parametrize(
    ("text", "name", "options", "path", "message"),
    [
        (REGROUP, "out.png", [], os.environ["PATH"], "must end in .html, .dot or .svg"),
        (REGROUP, "out.html", ["--entry", "mian"], os.environ["PATH"], "did you mean 'main'"),
        (REGROUP, "out.svg", [], "/nowhere", "needs Graphviz"),
        (chain(["abs"] * 1200), "out.svg", [], os.environ["PATH"], "the graph has 1202 nodes"),
    ],
    ids=["extension", "entry", "no-graphviz", "too-large"],
)
def test_a_wrong_call_leaves_the_old_file(tmp_path, text, name, options, path, message):
    (tmp_path / name).write_text("old")
    assert message in view(text, tmp_path / name, *options, status=2, env={"PATH": path})
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
