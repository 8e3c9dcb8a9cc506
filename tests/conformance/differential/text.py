"""Ops that read strings."""

import numpy as np
from draw import WORDS, Case, Draw


def sentences(draw: Draw, shape, separators) -> np.ndarray:
    def sentence() -> str:
        return "".join(draw.choice(WORDS) + draw.choice(separators) for _ in range(draw.randint(0, 4))) + "z"

    return np.array([sentence() for _ in range(int(np.prod(shape)))], object).reshape(shape)


def concat(draw: Draw, op: str) -> Case:
    shape = draw.shape(0)
    return Case([draw.tensor(draw.stretchable(shape)), draw.tensor(draw.stretchable(shape))])


def split(draw: Draw, op: str) -> Case:
    x = sentences(draw, draw.shape(0, 1), [" ", "  ", "-", "--"])
    return Case([x], draw.some(delimiter=draw.choice(["", " ", "-", "--"]), maxsplit=draw.randint(0, 3)), 2)


def normalizer(draw: Draw, op: str) -> Case:
    attrs = draw.some(
        stopwords=draw.sample(WORDS[1:], draw.randint(1, 4)),
        is_case_sensitive=draw.flag(),
        case_change_action=draw.choice(["NONE", "LOWER", "UPPER"]),
    )
    return Case([draw.tensor([*[1] * draw.flag(), draw.randint(1, 6)])], attrs | {"locale": "C.UTF-8"})


def full_match(draw: Draw, op: str) -> Case:
    return Case([draw.data(0)], {"pattern": draw.choice(["a", "a|ab", r"\w*", ".{2,3}", "(?i)a.?", "[^a]+", r"\d+"])})


def tf_idf(draw: Draw, op: str) -> Case:
    tokens = np.array(WORDS[1:4], object) if draw.dtype().kind == "O" else np.arange(3, dtype=draw.dtype())
    pool, starts, count = [], [], 0
    for length in range(1, 4):
        runs = sorted({tuple(draw.choices(tokens.tolist(), k=length)) for _ in range(draw.randint(1, 5))})
        starts.append(len(pool))
        pool += [token for run in runs for token in run]
        count += len(runs)
    least = draw.randint(1, 3)
    attrs = {
        "pool_strings" if tokens.dtype.kind == "O" else "pool_int64s": pool,
        "ngram_counts": starts,
        "ngram_indexes": draw.sample(range(count), count),
        "min_gram_length": least,
        "max_gram_length": draw.randint(least, 3),
        "max_skip_count": draw.randint(0, 3),
        "mode": draw.choice(["TF", "IDF", "TFIDF"]),
    }
    x = draw.numpy.choice(tokens, draw.sizes(draw.randint(1, 2), 1, 9))
    return Case([x], attrs | draw.some(weights=draw.floats([count]).tolist()))


GENERATORS = {
    "StringConcat": concat,
    "StringSplit": split,
    "StringNormalizer": normalizer,
    "RegexFullMatch": full_match,
    "TfIdfVectorizer": tf_idf,
}
