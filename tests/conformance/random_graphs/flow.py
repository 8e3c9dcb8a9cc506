"""Loops, scans, branches and sequences. Each step adds several nodes, and returns a tensor."""

import itertools

import onnx
from grow import FEWEST_RUNS, IR_VERSION, MOST_ELEMENTS, OPSETS, Graph, Unfit, declared
from onnx import TensorProto, helper
from sizes import data, natural, scalar, size, truth
from tool import session

INT64_MAX = 2**63 - 1
COMPARISONS = ["Less", "Less", "LessOrEqual", "Greater", "Equal"]


class Block:
    """Nodes that are tried together, since what passes between them may be no tensor."""

    def __init__(self, g: Graph, outer: "Block | None" = None):
        self.g = g
        self.nodes: list[onnx.NodeProto] = []
        self.numbers = outer.numbers if outer else itertools.count()

    def name(self) -> str:
        return f"inner{len(self.g.nodes)}x{next(self.numbers)}"

    def add_all(self, op: str, *inputs: str, outputs: int, **attributes) -> list[str]:
        names = [self.name() for _ in range(outputs)]
        self.nodes.append(helper.make_node(op, inputs, names, **attributes))
        return names

    def add(self, op: str, *inputs: str, **attributes) -> str:
        return self.add_all(op, *inputs, outputs=1, **attributes)[0]

    def graph(self, inputs: list[onnx.ValueInfoProto], outputs: list[str]) -> onnx.GraphProto:
        results = [onnx.ValueInfoProto(name=self.add("Identity", name)) for name in outputs]
        return helper.make_graph(self.nodes, "inner", inputs, results)

    def commit(self, *tensors: str) -> str:
        """Add the nodes to the graph, drop the runs that they fail in, and return one of the tensors."""
        g = self.g
        names = [f"t{len(g.nodes)}_{index}" for index in range(len(tensors))]
        self.nodes += [helper.make_node("Identity", [old], [new]) for old, new in zip(tensors, names)]
        read = sorted(reads(self.nodes) & g.runs[0].values.keys())
        inputs = [declared(name, g.value(name).dtype, [None] * g.value(name).ndim) for name in read]
        graph = helper.make_graph(self.nodes, "alone", inputs, [onnx.ValueInfoProto(name=name) for name in names])
        try:
            peer = session(helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION).SerializeToString())
        except Exception:  # noqa: BLE001  onnxruntime's errors share no narrower base.
            raise Unfit from None
        results = []
        for run in g.runs:
            try:
                values = peer.run(None, {name: run.values[name] for name in read})
            except Exception:  # noqa: BLE001, S112
                continue
            if all(value.size <= MOST_ELEMENTS for value in values):
                results.append((run, values))
        ranks = {tuple(value.ndim for value in values) for _, values in results}
        if len(results) < max(FEWEST_RUNS, len(g.runs) - 2) or len(ranks) > 1:
            raise Unfit
        for run, values in results:
            run.values.update(zip(names, values))
        g.runs = [run for run, _ in results]
        g.nodes += self.nodes
        return g.choice(names)


def reads(nodes) -> set[str]:
    inner = (reads(attribute.g.node) for node in nodes for attribute in node.attribute)
    return {name for node in nodes for name in node.input}.union(*inner)


def flat(g: Graph) -> str:
    x = data(g)
    g.require(lambda value: value.size <= 200, x)
    return g.add("Reshape", x, g.constant([-1]))


def inner_size(b: Block, sizes: list[str]) -> str:
    """A vector of one integer, from some that the block sees."""
    g = b.g
    first = g.choice([*sizes, g.constant([g.randint(-2, 4)])])
    if g.random() < 0.5:
        return first
    return b.add(g.choice(["Add", "Add", "Sub", "Min", "Max"]), first, g.choice([*sizes, g.constant([1])]))


def changed(b: Block, x: str, other: str, sizes: list[str], depth: int = 1) -> str:
    """A vector that is made of two others."""
    g = b.g
    match g.randrange(9):
        case 0:
            return b.add("Neg", x)
        case 1:
            return other
        case 2 | 3:
            return b.add("Concat", x, g.choice([other, g.constant([1.0, 2.0], "f")]), axis=0)
        case 4:
            start = inner_size(b, sizes)
            row = b.add("Slice", other, start, b.add("Add", start, g.constant([g.randint(1, 2)])))
            return b.add("Concat", row, x, axis=0)
        case 5:
            return b.add("Slice", x, g.constant([g.choice([1, 2, -1, -3])]), g.constant([INT64_MAX]))
        case 6:
            return b.add("Slice", b.add("Concat", x, other, axis=0), g.constant([0]), inner_size(b, sizes))
        case 7 if depth:
            test = b.add(g.choice(COMPARISONS), inner_size(b, sizes), inner_size(b, sizes))
            return choice(b, test, lambda side: changed(side, x, other, sizes, 0))
        case 8 if depth:
            body, (number, go, state) = Block(g, b), (b.name() for _ in range(3))
            inputs = [*counter(number, go), declared(state, g.value(other).dtype)]
            graph = body.graph(inputs, [go, changed(body, state, other, sizes, 0)])
            count = b.add("Squeeze", b.add("Min", inner_size(b, sizes), g.constant([3])))
            return b.add("Loop", count, "", x, body=graph)
    return x


def choice(b: Block, test: str, branch) -> str:
    then, otherwise = ((side := Block(b.g, b)).graph([], [branch(side)]) for _ in range(2))
    return b.add("If", test, then_branch=then, else_branch=otherwise)


def counter(number: str, go: str) -> list[onnx.ValueInfoProto]:
    info = helper.make_tensor_value_info
    return [info(number, TensorProto.INT64, []), info(go, TensorProto.BOOL, [])]


def branch(g: Graph) -> str:
    x, other, sizes, test, b = flat(g), flat(g), [size(g, 1)], truth(g, 1), Block(g)
    return b.commit(choice(b, test, lambda side: changed(side, x, other, sizes)))


def squeezed_if_single(g: Graph) -> str:
    x, b, last = data(g), Block(g), g.constant([-1])
    steps = iter([lambda side: side.add("Squeeze", x, last), lambda _: x])
    single = b.add("Equal", b.add("Shape", x, start=-1), g.constant([1]))
    bent = b.add("Neg", choice(b, single, lambda side: next(steps)(side)))
    steps = iter([lambda side: side.add("Unsqueeze", bent, last), lambda _: bent])
    is_short = b.add("Less", b.add("Size", b.add("Shape", bent)), g.constant(g.value(x).ndim))
    return b.commit(choice(b, is_short, lambda side: next(steps)(side)), b.add("Size", bent))


def loop(g: Graph) -> str:
    x, other, limit, start, count = flat(g), flat(g), natural(g), size(g, 0), natural(g)
    trips = g.choice([scalar(g, count), scalar(g, count), g.constant(g.choice([0, 1, 2, 3, 35]))])
    b = Block(g)
    body, (number, go, state, total, members) = Block(g, b), (b.name() for _ in range(5))
    sizes = [body.add("Unsqueeze", number, g.constant([0])), body.add("Shape", state), total, limit]
    step = g.choice([1, 1, 2, 3, -1, None])
    next_total = body.add("Add", total, g.constant([step]) if step else inner_size(body, sizes))
    next_state = changed(body, state, other, sizes)
    member = g.choice([other, state, next_state])
    goes_on, starts = go, g.choice(["", g.constant(True, bool)])
    if g.random() < 0.5:
        test = g.choice(COMPARISONS)
        now, first = g.choice([(next_total, start), (body.add("Shape", next_state), b.add("Shape", x))])
        goes_on = body.add("Squeeze", body.add(test, now, limit))
        starts = g.choice([starts, b.add("Squeeze", b.add(test, first, limit))])
        if now == next_total and test.startswith("Less") and (step or 0) > 0:
            trips = g.choice([trips, "", g.constant(INT64_MAX)])
    inputs = [
        *counter(number, go),
        declared(state, g.value(x).dtype),
        declared(total, g.value(start).dtype),
        helper.make_tensor_sequence_value_info(members, TensorProto.FLOAT, None),
    ]
    outputs = [goes_on, next_state, next_total, body.add("SequenceInsert", members, member), next_total]
    graph = body.graph(inputs, outputs)
    seed = g.choice([b.add("SequenceConstruct", other), b.add("SequenceEmpty")])
    last, end, filled, collected = b.add_all("Loop", trips, starts, x, start, seed, outputs=4, body=graph)
    joined = b.add("ConcatFromSequence", b.add("SequenceInsert", filled, other), axis=0)
    # After no trips, onnxruntime has 0 for each dim that it did not know beforehand.
    return b.commit(last, end, b.add("SequenceLength", filled), joined, b.add("Reshape", collected, g.constant([-1])))


def scan(g: Graph) -> str:
    x, b = data(g), Block(g)
    g.require(lambda value: value.size, x)
    rank = g.value(x).ndim
    body, (state, row) = Block(g, b), (b.name() for _ in range(2))
    total = body.add("Add", state, body.add("ReduceSum", row, keepdims=0))
    inputs = [declared(name, g.value(x).dtype) for name in (state, row)]
    results = b.add_all(
        "Scan",
        g.constant(1, "f"),
        x,
        outputs=2,
        body=body.graph(inputs, [total, body.add("Sub", row, total)]),
        num_scan_inputs=1,
        scan_input_axes=[g.randrange(-rank, rank)],
        scan_output_axes=[g.randrange(-rank, rank)],
        scan_input_directions=[g.randint(0, 1)],
        scan_output_directions=[g.randint(0, 1)],
    )
    return b.commit(*results)


def sequence(g: Graph) -> str:
    x, b = data(g), Block(g)
    g.require(lambda value: value.size, x)
    axis = g.randrange(g.value(x).ndim)
    sizes = g.choice([[], [g.constant(g.randint(1, 3))], [scalar(g, natural(g))]])
    members = b.add("SplitToSequence", x, *sizes, axis=axis, keepdims=1 if sizes else g.randint(0, 1))

    def position() -> str:
        return g.choice([g.constant(g.randint(-2, 1)), scalar(g, size(g, 0))])

    for _ in range(g.randint(0, 2)):
        match g.randrange(3):
            case 0:
                members = b.add("SequenceErase", members, *g.choice([[], [position()]]))
            case 1:
                member = b.add("SequenceAt", members, position())
                members = b.add("SequenceInsert", members, member, *g.choice([[], [position()]]))
            case _:
                body, member = Block(g, b), b.name()
                graph = body.graph([declared(member, g.value(x).dtype)], [body.add("Neg", member)])
                graph.output[0].type.tensor_type.elem_type = TensorProto.FLOAT
                members = b.add("SequenceMap", members, body=graph)
    joined = b.add("ConcatFromSequence", members, axis=g.choice([axis, 0, -1]), new_axis=g.randint(0, 1))
    return b.commit(joined, b.add("SequenceLength", members), b.add("SequenceAt", members, position()))


FLOW_STEPS = [loop, loop, loop, branch, squeezed_if_single, scan, sequence, sequence]
