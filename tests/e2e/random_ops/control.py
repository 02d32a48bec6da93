"""Branches, loops and calls, whose bodies are random too; and ops that only pass values on."""

from random_program import BeyondJaxError, Kind, Value, passes_on, require, types

from .common import builder, loosen, replaced, tensor_of
from .layout import concatenate_all
from .sizes import as_size, compare, compute, dims, either, known, some_size, some_test


def some_like(p, model):
    """A recent tensor that can stand where the model does."""
    return loosen(p, p.pick([model.element], lambda x: x.rank == model.rank))


def some_arms(p, count):
    arms, has_size = [], p.chance(0.3)
    for _ in range(count):
        with p.nested() as arm:
            p.grow(p.random.randint(0, 2))
            arm.yields = [some_like(p, arms[0].yields[0]) if arms else loosen(p, p.pick())]
            arm.yields += [some_size(p)] if has_size else []
        arms.append(arm)
    return arms


def offer_all(p, results):
    p.offer([x for x in results if x.kind is Kind.TENSOR])
    p.sizes += [x for x in results if x.kind is Kind.SIZE]


@builder(2)
def if_(p):
    test, arms = some_test(p), some_arms(p, 2)
    rule = passes_on(lambda test, then, otherwise: then() if test else otherwise())
    offer_all(p, p.add("if", [test, *arms], arms[0].yields, rule))


@builder()
def case(p):
    index = known(p, "convert", [some_size(p)], int, element="i32")
    arms = some_arms(p, p.random.randint(1, 3))
    rule = passes_on(lambda index, *arms: arms[index if 0 <= index < len(arms) else -1]())
    offer_all(p, p.add("case", [index, *arms], arms[0].yields, rule))


@passes_on
def iterate(*operands):
    *state, test, body = operands
    while test(*state)[0]:
        state = body(*state)
    return state


@builder(3)
def while_(p):
    p.has_data_sizes = True
    first, step = p.choice([(0, 1), (0, 1), (1, 2), (3, -1)])
    limit = compute(p, "minimum", compute(p, "maximum", either(p, 1, 2), 0), 4)
    state = [as_size(p, first), loosen(p, p.pick())]
    with p.nested(state) as test:
        name = p.choice(["LT", "LT", "LE"] if step > 0 else ["GT", "GE"])
        test.yields = [compare(p, test.arguments[0], limit, name)]
    with p.nested(state) as body:
        counter, x = body.arguments
        if p.chance(0.4):
            axis = p.axis(x)
            part = tensor_of(p, replaced(dims(p, x), axis, either(p, 1, 2)), x.element)
            p.offer(concatenate_all(p, [x, part], axis))
        p.grow(p.random.randint(0, 2))
        body.yields = [compute(p, "add", counter, step), some_like(p, x)]
    offer_all(p, p.add("while", [*state, test, body], state, iterate))


@builder(2)
def call(p):
    """Calls a function once or twice."""
    first, name = [loosen(p, p.pick()), some_size(p)], p.fresh_name()[1:]
    with p.nested(first, isolated=True) as body:
        p.grow(p.random.randint(1, 2))
        require(p.unused)
        body.yields = [loosen(p, p.choice([x for x in p.unused if x in p.tensors] or p.tensors))]
    p.functions.append(body.as_function(f"private @{name}"))
    rule = passes_on(lambda x, size, body: body(x, size))
    for operands in [first, [some_like(p, first[0]), some_size(p)]][: p.random.randint(1, 2)]:
        op, text = p.choice(
            [
                ("func.call", f"callee = @{name}"),
                ("composite", f'name = "random.{name}", decomposition = @{name}'),
            ]
        )
        offer_all(p, p.add(op, [*operands, body], body.yields, rule, None, text, regions=None))


@builder()
def pass_on(p):
    values = [p.pick(), some_size(p)]
    if p.chance(0.5):
        offer_all(p, p.add("optimization_barrier", values, values, passes_on(lambda *xs: list(xs))))
        return
    model = Value("", Kind.OTHER, "", f"tuple<{types(values)}>")
    pair = p.add("tuple", values, model, passes_on(lambda *xs: [xs]))
    for index, value in enumerate(values):
        rule = passes_on(lambda pair, index=index: [pair[index]])
        offer_all(
            p, p.add("get_tuple_element", [pair], [value], rule, None, f"index = {index} : i32")
        )


@builder()
def assertion(p):
    def rule(holds):
        require(holds, BeyondJaxError)
        return []

    text = 'call_target_name = "shape_assertion", has_side_effect = true, error_message = "no"'
    p.add("custom_call", [some_test(p)], [], rule, None, text)
