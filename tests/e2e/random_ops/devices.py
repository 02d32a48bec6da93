"""Ops that talk to other devices or the host. They have shapes, but do not run."""

from random_program import REALS, Kind, Value, passes_on, require

from .common import builder, combiner, one_shape, replaced

TOKEN = Value("", Kind.OTHER, "", "!stablehlo.token")


@builder(2, runs=False)
def collective(p):
    x, count = p.pick(REALS), p.random.randint(1, 3)
    axis, other = p.axis(x), p.axis(x)
    groups = f"replica_groups = dense<[{list(range(count))}]> : tensor<1x{count}xi64>"
    adds = [combiner("add", x.element)]

    def split(shape):
        require(shape[axis] % count == 0)
        return replaced(shape, axis, shape[axis] // count)

    def join(shape):
        return replaced(shape, other, shape[other] * count)

    def filled(rule, axis):
        """jaxlib refuses an empty axis here."""
        return lambda shape: require(shape[axis] > 0) or rule(shape)

    exchange = f"split_dimension = {axis}, concat_dimension = {other}, split_count = {count}"
    op, rule, text, regions = p.choice(
        [
            ("all_gather", filled(join, other), f"{groups}, all_gather_dim = {other}", []),
            ("all_reduce", one_shape, groups, adds),
            ("all_to_all", lambda x: join(split(x)), f"{groups}, {exchange}", []),
            ("collective_broadcast", one_shape, groups, []),
            (
                "collective_permute",
                one_shape,
                "source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>",
                [],
            ),
            ("collective_reduce", one_shape, groups, adds),
            ("cross-replica-sum", one_shape, groups, []),
            ("reduce_scatter", filled(split, axis), f"{groups}, scatter_dimension = {axis}", adds),
        ]
    )
    p.offer(p.add(op, [x], x.element, rule, None, text, regions))


@builder(runs=False)
def transfer(p):
    def nothing(*_):
        return None

    def channel(kind):
        handle = f"#stablehlo.channel_handle<handle = 1, type = {kind}>"
        return f"channel_handle = {handle}, is_host_transfer = true"

    x, token = p.pick(), p.add("create_token", [], TOKEN, nothing)
    op, text = p.choice([("outfeed", ""), ("send", channel(2))])
    token = p.add("after_all", [p.add(op, [x, token], TOKEN, nothing, None, text)], TOKEN, nothing)
    op, text = p.choice([("infeed", ""), ("recv", channel(3))])
    p.offer(
        p.add(op, [token], [x.element, TOKEN], lambda _: [x.shape, None], None, text, static=1)[0]
    )
    p.offer(p.add(p.choice(["partition_id", "replica_id"]), [], "ui32", tuple))


@builder(runs=False)
def asynchronous(p):
    x = p.pick()
    with p.nested([x], isolated=True) as body:
        text = "source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>"
        body.yields = [p.add("collective_permute", body.arguments, x, one_shape, None, text)]
    future = Value("", Kind.OTHER, "", f"!stablehlo.future<{x.type}>")
    started = p.add("async_start", [x, body], future, passes_on(lambda x, body: body(x)))
    p.offer(p.add("async_done", [started], x, passes_on(lambda x: [x])), is_exact=False)
