"""The heads of calls, with the fewest and the most arguments of each (None: any number)."""

from typing import TypeAlias

Arities: TypeAlias = dict[str, tuple[int, int | None]]

CONSTANTS: Arities = {"e": (0, 0), "pi": (0, 0), "inf": (0, 0)}

# `a - b` is `+(a, neg(b))`. Sums and products are flat, so that long ones do not nest.
OPERATORS: Arities = {"+": (2, None), "*": (2, None), "neg": (1, 1), "/": (2, 2), "^": (2, 2), "xor": (2, None)}

# `log(x)` is in the claim's unit, and `log(x, base)` in that base.
LOGARITHMS: Arities = {"ln": (1, 1), "log": (1, 2), "log2": (1, 1), "log10": (1, 1)}

FUNCTIONS: Arities = {
    **dict.fromkeys(("exp", "sqrt", "abs", "ceil", "floor", "size"), (1, 1)),
    **dict.fromkeys(("min", "max"), (1, None)),
}

# `counts`, `normalize` and `softmax` take numbers or one list. `empirical` takes a sample's name; the notation reads
# a list of labels as `empirical` of one labelled Vector of their counts.
DISTRIBUTIONS: Arities = {
    **dict.fromkeys(("uniform", "bernoulli", "empirical"), (1, 1)),
    **dict.fromkeys(("counts", "normalize", "softmax"), (1, None)),
    "binomial": (2, 2),
}

# `H(p)` is `entropy` and `H(p, q)` is `cross_entropy`. Until the names are read, both are the head `H`.
MEASURES: Arities = {
    **dict.fromkeys(("entropy", "Hb", "surprisal", "gini"), (1, 1)),
    **dict.fromkeys(("cross_entropy", "KL", "JS", "TV", "renyi"), (2, 2)),
    **dict.fromkeys(("perplexity", "huffman_length", "shannon_length"), (1, 2)),
    **dict.fromkeys(("IG", "split_info", "gain_ratio", "kraft"), (1, None)),
}

# `index(p, i, ...)`, `sum(body, i, ...)` and `mean(body, k)`.
SUMS: Arities = {"index": (2, 3), "sum": (2, 3), "mean": (2, 2)}

OPTIMA: Arities = dict.fromkeys(("argmin", "argmax", "minimum", "maximum"), (2, 2))

# `limit(f, x, point, side)`: the side is the number 1 from above, -1 from below and 0 from both or at an infinity.
CALCULUS: Arities = {"limit": (4, 4), "diff": (2, 2), **OPTIMA}

ARITY: Arities = CONSTANTS | OPERATORS | LOGARITHMS | FUNCTIONS | DISTRIBUTIONS | MEASURES | SUMS | CALCULUS

# How many leading arguments of a measure are distributions.
DISTRIBUTION_ARGUMENTS = {
    **dict.fromkeys(("entropy", "gini", "renyi", "huffman_length"), 1),
    **dict.fromkeys(("cross_entropy", "KL", "JS", "TV", "perplexity", "shannon_length"), 2),
}

# The measures whose value changes with the unit. H is the spelling of the first two.
IN_THE_UNIT = frozenset({"entropy", "cross_entropy", "KL", "JS", "Hb", "surprisal", "renyi", "IG", "split_info", "H"})

UNITS = ("bits", "nats", "dits")
