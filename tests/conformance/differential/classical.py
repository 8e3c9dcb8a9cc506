"""The domain `ai.onnx.ml`."""

import collections

import numpy as np
from draw import DTYPES, WORDS, Case, Draw, is_float
from onnx import numpy_helper

TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"]
MODES = ["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ"]


def numbers(draw: Draw, count: int) -> list[float]:
    return draw.floats([count]).tolist()


def samples(draw: Draw, least_rank: int = 1) -> np.ndarray:
    """Whole numbers, so that they meet thresholds and keys."""
    return draw.integers(draw.sizes(draw.randint(least_rank, 2), 1, 5), -2, 4, draw.dtype())


def narrow_types(draw: Draw, *names: str) -> None:
    """Keep to the types that onnxruntime has a kernel for. onnx's reference gives others the wrong output type."""
    draw.types["T"] = DTYPES[draw.choice(names)]


def with_gaps(draw: Draw, x: np.ndarray) -> np.ndarray:
    return np.where(draw.numpy.random(x.shape) < 0.2, np.nan, x).astype(x.dtype) if is_float(x.dtype) else x


def labels(draw: Draw, count: int) -> dict:
    if draw.flag():
        return {"classlabels_strings": draw.sample(WORDS[1:], count)}
    return {"classlabels_ints" if draw.has("classlabels_ints") else "classlabels_int64s": list(range(count))}


def features(draw: Draw, op: str) -> Case:
    if op == "Imputer":
        narrow_types(draw, "f32", "i64")
    x = samples(draw)
    count = draw.choice([1, x.shape[-1]])
    if op == "Imputer" and is_float(x.dtype):
        missing = draw.choice([np.nan, 1.0])
        return Case(
            [with_gaps(draw, x)], {"imputed_value_floats": numbers(draw, count), "replaced_value_float": missing}
        )
    attrs = {"offset": numbers(draw, count), "scale": numbers(draw, count), "imputed_value_int64s": [7] * count}
    return Case([x], attrs | draw.some(threshold=1.0, norm=draw.choice(["MAX", "L1", "L2"]), replaced_value_int64=1))


def extractor(draw: Draw, op: str) -> Case:
    x = draw.data(1, 1)
    return Case([x, draw.integers(draw.sizes(draw.randint(0, 2), 1, 3), 0, x.shape[-1])])


def vectorizer(draw: Draw, op: str) -> Case:
    count = draw.randint(1, 3)
    parts = [draw.tensor([count, *draw.sizes(draw.randint(1, 2), 1, 3)]) for _ in range(draw.randint(1, 3))]
    return Case(parts, {"inputdimensions": draw.sizes(len(parts), 1, 5)})


def keys_for(draw: Draw) -> tuple[np.ndarray, np.ndarray]:
    """An input, and three distinct keys of its type."""
    if draw.dtype().kind == "O":
        return draw.data(), np.array(draw.sample(WORDS[1:], 3), object)
    return samples(draw), np.array(draw.sample(range(-2, 4), 3), draw.dtype())


def categories(draw: Draw, op: str) -> Case:
    x, keys = keys_for(draw)
    strings, integers = (keys.tolist(), [4, 0, 9]) if x.dtype.kind == "O" else (WORDS[1:4], keys.astype(int).tolist())
    if op == "OneHotEncoder":
        return Case([x], {"cats_strings": strings} if x.dtype.kind == "O" else {"cats_int64s": integers})
    attrs = {"cats_strings": strings, "cats_int64s": integers, "classes_strings": strings}
    return Case([x], attrs | draw.some(default_int64=5, default_string="none"))


def label_encoder(draw: Draw, op: str) -> Case:
    if draw.opset == 1:
        return categories(draw, op)
    x, keys = keys_for(draw)
    dtype = draw.types["T2"]
    values = np.array(WORDS[1:4] if dtype.kind == "O" else [4, 0, 9], dtype)
    attrs = draw.some(default_int64=5, default_string="none", default_float=0.5)
    for name, elements in [("keys", keys), ("values", values)]:
        if kind := {"object": "strings", "int64": "int64s", "float32": "floats"}.get(elements.dtype.name):
            attrs[f"{name}_{kind}"] = elements.tolist()
        else:
            attrs[f"{name}_tensor"] = numpy_helper.from_array(elements)
    if "values_tensor" in attrs:
        attrs["default_tensor"] = numpy_helper.from_array(values[:1] + 1)
    return Case([x], attrs)


def linear(draw: Draw, op: str) -> Case:
    narrow_types(draw, "f32")
    x, count, transform = samples(draw), draw.randint(1, 4), draw.choice(TRANSFORMS[:4])
    attrs = {"coefficients": numbers(draw, count * x.shape[-1]), "intercepts": numbers(draw, count), "targets": count}
    attrs |= labels(draw, max(count, 2)) | {"post_transform": transform}
    return Case([x], attrs, 2, "a transform of one score" if count == 1 and transform != "NONE" else None)


def support_vectors(draw: Draw, op: str) -> Case:
    narrow_types(draw, "f32")
    x, classes, is_linear = samples(draw), draw.randint(2, 4), draw.random() < 0.2
    shares, contests, width = draw.sizes(classes, 1, 3), classes * (classes - 1) // 2, x.shape[-1]
    attrs = {"kernel_params": [0.25, 0.5, 2.0], "rho": numbers(draw, 1)}
    if not is_linear:
        attrs |= {"support_vectors": numbers(draw, sum(shares) * width), "n_supports": sum(shares)}
        attrs |= {"vectors_per_class": shares, "kernel_type": draw.choice(["LINEAR", "POLY", "RBF", "SIGMOID"])}
    if op == "SVMRegressor":
        attrs["coefficients"] = numbers(draw, width if is_linear else sum(shares))
        return Case([x], attrs | draw.some(one_class=draw.flag()))
    attrs["coefficients"] = numbers(draw, classes * width if is_linear else (classes - 1) * sum(shares))
    attrs["rho"] = numbers(draw, classes if is_linear else contests)
    if not is_linear and draw.flag():
        attrs |= {"prob_a": numbers(draw, contests), "prob_b": numbers(draw, contests)}
    attrs["post_transform"] = transform = draw.choice(TRANSFORMS[:1] * 3 + TRANSFORMS[:4])
    departs = classes == 2 and (is_linear or transform != "NONE")
    return Case([x], attrs | labels(draw, classes), 2, "two classes" if departs else None)


def numbered_trees(draw: Draw, op: str) -> Case:
    narrow_types(draw, "f32", "f64")
    x, count = with_gaps(draw, samples(draw, 2)), draw.randint(1, 3)
    vote, lists = "class" if draw.has("class_ids") else "target", collections.defaultdict(list)
    least, sizes = draw.choice([0.0, -0.5]), [1] * draw.randint(1, 3)

    def grow(tree: int, number: int, depth: int) -> None:
        """The children of an inner node are numbered from the next free number on."""
        is_leaf, first = depth > 2 or depth > 0 and draw.random() < 0.3, sizes[tree]
        sizes[tree] += 0 if is_leaf else 2
        node = {
            "treeids": tree,
            "nodeids": number,
            "modes": "LEAF" if is_leaf else draw.choice(MODES),
            "featureids": draw.randrange(x.shape[-1]),
            "values": float(draw.randint(-1, 2)),
            "truenodeids": 0 if is_leaf else first,
            "falsenodeids": 0 if is_leaf else first + 1,
            "missing_value_tracks_true": draw.flag(),
        }
        for name, value in node.items():
            lists[f"nodes_{name}"].append(value)
        for score in range(count if is_leaf else 0):
            weight = draw.uniform(least, 0.3)
            for name, value in {"treeids": tree, "nodeids": number, "ids": score, "weights": weight}.items():
                lists[f"{vote}_{name}"].append(value)
        for child in [] if is_leaf else [first, first + 1]:
            grow(tree, child, depth + 1)

    for tree in range(len(sizes)):
        grow(tree, 0, 0)
    transform = draw.choice(TRANSFORMS[:1] * 2 + TRANSFORMS)
    attrs = dict(lists) | labels(draw, max(count, 2)) | {"n_targets": count, "post_transform": transform}
    attrs |= draw.some(base_values=numbers(draw, count), aggregate_function=draw.choice(["AVERAGE", "MIN", "MAX"]))
    if vote == "class" and count == 2:
        return Case([x], attrs, 2, "votes for both of two classes")
    return Case([x], attrs, 2, "a transform of one score" if count == 1 and transform != "NONE" else None)


def ensemble(draw: Draw, op: str) -> Case:
    """Each tree is a chain, whose nodes have a leaf where the test passes."""
    narrow_types(draw, "f32")
    x, count, depth = with_gaps(draw, samples(draw, 2)), draw.randint(2, 3), draw.randint(1, 3)
    nodes = depth * draw.randint(1, 3)
    modes, is_last = draw.sizes(nodes, 0, 6), [int(node % depth == depth - 1) for node in range(nodes)]
    tensors = {
        "nodes_modes": np.array(modes, np.uint8),
        "nodes_splits": draw.integers([nodes], -1, 3, x.dtype),
        "leaf_weights": draw.floats([2 * nodes]).astype(x.dtype),
        "membership_values": np.array(
            [n for _ in range(modes.count(6)) for n in (*draw.sample(range(1, 4), 2), np.nan)], x.dtype
        ),
    }
    attrs = {name: numpy_helper.from_array(value) for name, value in tensors.items() if value.size} | {
        "tree_roots": list(range(0, nodes, depth)),
        "nodes_featureids": draw.sizes(nodes, 0, x.shape[-1] - 1),
        "nodes_truenodeids": list(range(nodes)),
        "nodes_trueleafs": [1] * nodes,
        "nodes_falsenodeids": [nodes + node if last else node + 1 for node, last in enumerate(is_last)],
        "nodes_falseleafs": is_last,
        "leaf_targetids": draw.sizes(2 * nodes, 0, count - 1),
        "n_targets": count,
    }
    attrs |= draw.some(aggregate_function=draw.randint(0, 3), post_transform=draw.randint(0, 3))
    return Case([x], attrs, departure="transforms 1 and 2" if attrs.get("post_transform") in (1, 2) else None)


GENERATORS = {
    **dict.fromkeys(["Binarizer", "Imputer", "Normalizer", "Scaler"], features),
    **dict.fromkeys(["CategoryMapper", "OneHotEncoder"], categories),
    **dict.fromkeys(["LinearClassifier", "LinearRegressor"], linear),
    **dict.fromkeys(["SVMClassifier", "SVMRegressor"], support_vectors),
    **dict.fromkeys(["TreeEnsembleClassifier", "TreeEnsembleRegressor"], numbered_trees),
    "ArrayFeatureExtractor": extractor,
    "FeatureVectorizer": vectorizer,
    "LabelEncoder": label_encoder,
    "TreeEnsemble": ensemble,
}
