"""Programs at and past the limits, and absurd sizes, under a cap on memory and time."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from driver import PROGRAM, infer

T = "tensor<?xf32>"
OPT = Path(PROGRAM).with_name("shapewright-opt")
PACKAGE = Path(__file__).resolve().parents[2] / "build/python"
COMMANDS = [
    ["infer", "--all"],
    ["check"],
    ["refine"],
    ["reify"],
    ["lower"],
    ["lower", "--target=std"],
]
# AddressSanitizer reserves terabytes of addresses.
SANITIZED = "sanitize" in Path(PROGRAM).parts


def limited(megabytes=1000, stack=8 << 20):
    """What goes before a command to cap its resources."""
    return [
        "prlimit",
        "--cpu=10",
        f"--stack={stack}",
        *[f"--as={megabytes << 20}"] * (not SANITIZED),
    ]


def capped(contents, command, *options, **limits):
    """The exit status and the messages."""
    contents = contents.encode() if isinstance(contents, str) else contents
    done = subprocess.run(
        [*limited(**limits), PROGRAM, command, "-", *options], input=contents, capture_output=True
    )
    return done.returncode, done.stderr.decode(errors="replace")


def run_every_command(contents, folder):
    commands = [*COMMANDS, ["view", "-o", folder / "page.html"]]
    return [capped(contents, *command) for command in commands]


def to_bytecode(text):
    command = [OPT, "--emit-bytecode", "--mlir-disable-threading"]
    return subprocess.check_output(command, input=text.encode())


def function(body, arguments=f"%x: {T}", result=T, aliases=""):
    """`body` defines %r0, which is returned."""
    return (
        f"{aliases}func.func @main({arguments}) -> {result} {{\n{body}\nreturn %r0 : {result}\n}}"
    )


def passing(type, aliases=""):
    return f"{aliases}func.func @main(%x: {type}) -> {type} {{ return %x : {type} }}"


def with_attribute(value, aliases=""):
    return function(f"%r0 = stablehlo.abs %x {{note = {value}}} : {T}", aliases=aliases)


def aliases(name, first, form, count):
    """Each of the aliases up to NAME{count} is `form` of the one before."""
    lines = [f"{name}{i + 1} = {form.format(f'{name}{i}')}\n" for i in range(count)]
    return f"{name}0 = {first}\n" + "".join(lines)


def located(form, count):
    chain = aliases("#l", 'loc("model.py":1:1)', f"loc({form})", count)
    return function(f"%r0 = stablehlo.abs %x : {T} loc(#l{count})", aliases=chain)


def branches(depth):
    opening = "".join(f"%r{i} = scf.if %c -> {T} {{\n" for i in range(depth))
    closing = "".join(
        f"scf.yield %r{i} : {T} }} else {{ scf.yield %x : {T} }}\n" for i in range(depth, 0, -1)
    )
    body = f"{opening}%r{depth} = stablehlo.abs %x : {T}\n{closing}"
    return function(body, f"%x: {T}, %c: i1")


def sized_by(expression):
    apply = f"%n = affine.apply affine_map<(d0)[s0] -> ({expression})>(%a)[%b]"
    return function(f"{apply}\n%r0 = tensor.empty(%n) : {T}", "%a: index, %b: index")


def calls(count):
    return "\n".join(
        f"func.func {'private ' * bool(i)}@f{i}(%x: {T}) -> {T} {{"
        + (f"%y = call @f{i + 1}(%x) : ({T}) -> {T}" if i < count else f"%y = math.absf %x : {T}")
        + f"\nreturn %y : {T} }}"
        for i in range(count + 1)
    )


NESTED, LONG = "nested past the limit of 1000 levels", "past the limit of 1000 operators"
EXPANDS, RANK = "aliases expand past the limit", "rank is past the limit of 256"
# A program of a given size, a size within the limit, one past it, and the message.
GROWING = {
    "regions": (branches, 990, 1100, NESTED),
    "lists": (lambda n: with_attribute("[" * n + "]" * n), 990, 1100, NESTED),
    "dictionaries": (lambda n: with_attribute("{a = " * n + "1" + "}" * n), 990, 1100, NESTED),
    "tuples": (lambda n: passing("tuple<" * n + T + ">" * n), 990, 1100, NESTED),
    "chained aliases": (
        lambda n: with_attribute(f"#a{n}", aliases("#a", "1", "[{}]", n)),
        990,
        1100,
        NESTED,
    ),
    "call stacks": (lambda n: located("callsite({} at #l0)", n), 990, 1100, NESTED),
    "doubling locations": (lambda n: located("callsite({0} at {0})", n), 60, 1100, NESTED),
    "operators": (lambda n: sized_by("d0" + " mod s0 floordiv s0" * n), 490, 510, LONG),
    "rank": (lambda n: passing(f"tensor<{'?x' * n}f32>"), 256, 257, RANK),
    "doubling types": (
        lambda n: passing(f"!t{n}", aliases("!t", T, "tuple<{0}, {0}>", n)),
        8,
        20,
        EXPANDS,
    ),
    "doubling attributes": (
        lambda n: with_attribute(f"#a{n}", aliases("#a", "1 : i32", "[{0}, {0}]", n)),
        8,
        20,
        EXPANDS,
    ),
}


@pytest.mark.parametrize("kind", GROWING)
def test_within_a_limit(kind, tmp_path):
    make, size, _, _ = GROWING[kind]
    for status, messages in run_every_command(make(size), tmp_path):
        assert status == 0, messages
    assert capped(to_bytecode(make(size)), "refine")[0] == 0


@pytest.mark.parametrize("kind", GROWING)
def test_past_a_limit(kind, tmp_path):
    make, _, size, fragment = GROWING[kind]
    for status, messages in [
        *run_every_command(make(size), tmp_path),
        capped(make(30 * size), "check"),
    ]:
        assert status == 1
        assert fragment in messages
        assert messages.split(":")[1].isdigit()
    status, messages = capped(to_bytecode(make(size)), "refine")
    assert status == 1
    assert fragment in messages


DOUBLING_LOCATIONS = aliases("#l", "loc(unknown)", "loc(callsite({0} at {0}))", 40)


@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        ("[" * 10**6, NESTED),
        (sized_by("(" * 10**5 + "d0" + ")" * 10**5), NESTED),
        (sized_by("- " * 10**5 + "d0"), LONG),
        (passing(f"tensor<{'1x' * 10**6}f32>"), RANK),
        (with_attribute("loc(#l40)", DOUBLING_LOCATIONS), EXPANDS),
        (aliases("!t", "i1", "() ->\n ({0}, {0})", 40), EXPANDS),
        (aliases("#a", "1", "[{0}, {0}]", 40).replace("\n", " "), EXPANDS),
    ],
    ids=range(7),
)
def test_other_ways_past_a_limit(text, fragment):
    status, messages = capped(text, "check")
    assert status == 1
    assert fragment in messages


def test_what_only_looks_like_nesting_is_not_counted():
    many = 2000
    constraints = ", ".join(["d0 <= 1, d0 - 1 >= 0"] * many)
    numbers = ", ".join(["-1.0e-3"] * many)
    values = [
        '"' + '[\\"(\\\\' * many + '"',
        f"affine_set<(d0) : ({constraints})>",
        f"dense<[{numbers}]> : tensor<{many}xf32>",
        *["(i1) -> i1"] * many,
    ]
    constants = "".join(f'%mod-{i} = arith.constant -1 : index // ({{[<"\n' for i in range(many))
    text = with_attribute(f"[{', '.join(values)}]").replace("return", constants + "return")
    assert infer(text)["results"][0]["shape"] == ["n0"]


def test_an_alias_does_not_swallow_the_weights_after_it():
    weights = f'%w = arith.constant dense<"0x{"00" * 10**6}"> : tensor<{10**6}xi8>\n'
    uses = "".join(f"%u{i} = math.absf %x : !t\n" for i in range(1000))
    text = function(f"{weights}{uses}%r0 = math.absf %x : !t", aliases=f"!t = {T} ")
    assert capped(text, "check") == (0, "")


@pytest.mark.parametrize(
    "formula", ["(" * 9999 + "n" + ")" * 9999, "-" * 9999 + "n", "n//" * 5000 + "n"], ids=range(3)
)
def test_a_formula_past_a_limit(formula):
    status, messages = capped(passing(T), "infer", f"--shape=0={formula}")
    assert status == 2
    assert "the limit is" in messages


def test_damaged_bytecode():
    whole = to_bytecode(branches(2) + calls(1))
    choice = random.Random(0)
    said = []
    for position in range(20, len(whole) // 2, 2):
        damaged = bytearray(whole)
        damaged[position] = choice.choice([0, 16, choice.randrange(256)])
        status, messages = capped(bytes(damaged), "refine")
        assert status in (0, 1, 2), position
        said.append(messages)
    assert any("does not survive" in messages for messages in said)


def test_bytecode_with_a_constant_that_does_not_fit():
    whole = to_bytecode(with_attribute("dense<[1, 2, 3]> : tensor<3xi32>"))
    # A ranked tensor, its rank, and its size.
    assert whole.count(b"\x1b\x03\x0d") == 1
    status, messages = capped(whole.replace(b"\x1b\x03\x0d", b"\x1b\x03\xfd"), "refine")
    assert status == 1
    assert "a constant does not fit its type" in messages


@pytest.mark.parametrize("regions", ["", "({})"])
def test_a_module_without_a_body(regions, tmp_path):
    text = f'"builtin.module"() {regions} : () -> () loc(unknown)'
    for status, messages in run_every_command(text, tmp_path):
        assert status == 1
        assert "one region of one block" in messages


def one_op(op, argument, result=T):
    return function(f"%r0 = {op} : ({argument}) -> {result}", f"%x: {argument}", result)


def computed(*lines):
    constants = [f"%zero = arith.constant 0 : index\n%n = tensor.dim %x, %zero : {T}"]
    return function("\n".join([*constants, *lines, f"%r0 = tensor.empty(%size) : {T}"]))


HUGE, TOO_MANY = 10**12, f"tensor<{2**62}x4xf32>"
ILLEGAL = {
    "count": (one_op("stablehlo.reshape %x", TOO_MANY, "tensor<0xf32>"), "beyond 64 bits"),
    "size": (
        function(
            f"%r0 = tensor.collapse_shape %x [[0, 1]] : {TOO_MANY} into {T}", f"%x: {TOO_MANY}"
        ),
        "'tensor.collapse_shape' op",
    ),
    "list of sizes": (
        function(
            f"%s = tosa.const_shape {{values = dense<1> : tensor<{2**30}xindex>}}"
            f" : () -> !tosa.shape<{2**30}>\n"
            f"%r0 = tosa.reshape %x, %s : ({T}, !tosa.shape<{2**30}>) -> tensor<*xf32>",
            result="tensor<*xf32>",
        ),
        "64 entries",
    ),
    "negative": (computed("%size = arith.constant -3 : index"), "must not be negative"),
    "division": (computed("%size = arith.divsi %n, %zero : index"), "must not be 0"),
    "remainder": (sized_by("d0 mod 0"), "must be positive"),
    "stride": (one_op("stablehlo.slice %x [0:4:0]", T), "must be positive"),
}


@pytest.mark.parametrize("kind", ILLEGAL)
def test_impossible_sizes_get_a_diagnostic(kind, tmp_path):
    text, fragment = ILLEGAL[kind]
    for status, messages in run_every_command(text, tmp_path):
        assert status == 1
        assert fragment in messages


def constant(value, type):
    return function(f"%r0 = stablehlo.constant {value} : {type}", "", type)


EXTENTS = f"tensor<{HUGE}xindex>"
LEGAL = {
    "splat": constant("dense<1>", f"tensor<{HUGE}xi32>"),
    "splat past 64 bits": constant("dense<1.0>", TOO_MANY),
    "iota": function(
        f"%r0 = stablehlo.iota dim = 0 : tensor<{HUGE}xi64>", "", f"tensor<{HUGE}xi64>"
    ),
    "extents": function(
        f"%s = shape.broadcast %x, %x : {EXTENTS}, {EXTENTS} -> {EXTENTS}\n"
        f"%r0 = shape.num_elements %s : {EXTENTS} -> index",
        f"%x: {EXTENTS}",
        "index",
    ),
    "elided weights": constant("dense_resource<__elided__>", "tensor<3xf32>"),
    "elided zero point": function(
        '%z = "tosa.const"() <{values = dense_resource<__elided__> : tensor<1xf32>}>'
        " : () -> tensor<1xf32>\n"
        f"%r0 = tosa.negate %x, %z, %z : ({T}, tensor<1xf32>, tensor<1xf32>) -> {T}"
    ),
}


@pytest.mark.parametrize("kind", LEGAL)
def test_huge_or_missing_contents_cost_nothing(kind, tmp_path):
    for status, messages in run_every_command(LEGAL[kind], tmp_path):
        assert status == 0, messages


def test_recursion_is_unknown_and_only_lower_refuses_it(tmp_path):
    text = one_op("call @main(%x)", T)
    report = infer(text)
    assert report["results"][0]["shape"] != report["arguments"][0]["shape"]
    assert not report["exact"]
    outcomes = run_every_command(text, tmp_path)
    assert [status for status, _ in outcomes] == [0, 0, 0, 0, 1, 0, 0]
    assert "is recursive" in outcomes[4][1]


def test_long_chains_of_calls():
    assert capped(calls(5000), "refine", "--shape=0=3") == (0, "")
    assert capped(calls(5000), "lower") == (0, "")


def test_a_small_stack():
    assert capped(branches(990), "lower", stack=256 << 10) == (0, "")


@pytest.mark.skipif(SANITIZED, reason="memory cannot be capped")
def test_running_out_of_memory():
    text = constant(f"dense<[{'1,' * 5_000_000}1]>", "tensor<5000001xi32>")
    status, messages = capped(text, "check", megabytes=150)
    assert (status, messages) == (2, "shapewright: error: out of memory\n")


IN_A_SMALL_THREAD = """
import sys, threading
from pathlib import Path
import shapewright as sw

def work():
    for path in sorted(Path(sys.argv[1]).glob("*.mlir")):
        try:
            for command in (sw.infer, sw.check, sw.refine, sw.reify, sw.lower):
                command(path)
            sw.view(path, path.with_suffix(".html"))
            print(path.stem, "accepted")
        except sw.Error as error:
            print(path.stem, type(error).__name__)
    deep = "(" * 250 + "n" + ")" * 250
    print(sw.infer(Path(sys.argv[1], "plain.mlir"), shapes={0: deep}).proves(deep + " >= 0"))

threading.stack_size(64 << 10)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""


def test_python_survives_on_a_small_stack(tmp_path):
    programs = {
        "deep": (branches(990).encode(), "accepted"),
        "deeper": (branches(5000).encode(), "ShapeError"),
        "deeper bytecode": (to_bytecode(branches(1100)), "ShapeError"),
        "doubling": (GROWING["doubling types"][0](30).encode(), "ShapeError"),
        "plain": (passing(T).encode(), "accepted"),
        "zero point": (LEGAL["elided zero point"].encode(), "accepted"),
    }
    for name, (contents, _) in programs.items():
        (tmp_path / f"{name}.mlir").write_bytes(contents)
    printed = subprocess.check_output(
        [*limited(), sys.executable, "-c", IN_A_SMALL_THREAD, tmp_path],
        env=os.environ | {"PYTHONPATH": str(PACKAGE)},
        text=True,
    )
    expected = {f"{name} {outcome}" for name, (_, outcome) in programs.items()}
    assert set(printed.splitlines()) == expected | {"True"}
