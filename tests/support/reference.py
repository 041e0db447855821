"""A second opinion on the kernel: the notation's meaning written down again, in mpmath, from the manual alone.

Rationals stay exact. Other numbers carry hundreds of bits, and a sum that cancels to the last third of them is 0.
"""

import heapq
import math
from fractions import Fraction
from itertools import product

import mpmath

from infoproof.terms import Binding, Call, Claim, Name, Number, Quantity, Vector, walk

ZERO, ONE, TWO = Fraction(0), Fraction(1), Fraction(2)
LOGARITHMS = ("ln", "log", "log2", "log10", "surprisal")
ALLOWED = {"=": (0,), "~=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class NoValue(Exception):
    """The conventions leave the term undefined."""


class NoOpinion(Exception):
    """The conventions are silent here, or the term is beyond this evaluator."""


def entries(value):
    return [leaf for part in value for leaf in entries(part)] if isinstance(value, tuple) else [value]


class Reals:
    """The extended reals: a number is a Fraction or an mpf."""

    def __init__(self, bits):
        self.mp = mpmath.mp.clone()
        self.mp.prec = bits
        self.noise = self.mp.ldexp(1, -2 * bits // 3)

    def inexact(self, x):
        if isinstance(x, tuple):
            raise NoOpinion("a list where a number belongs")
        return self.mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x

    def infinite(self, x):
        return not isinstance(x, Fraction) and self.mp.isinf(self.inexact(x))

    def total(self, parts):
        parts = list(parts)
        if all(isinstance(part, Fraction) for part in parts):
            return sum(parts, ZERO)
        parts = [self.inexact(part) for part in parts]
        found = self.mp.fsum(parts)
        if self.mp.isnan(found):
            raise NoValue("inf - inf")
        return ZERO if abs(found) < self.noise * max(map(abs, parts)) else found

    def times(self, *factors):
        if any(factor == 0 for factor in factors):
            return ZERO
        exact = all(isinstance(factor, Fraction) for factor in factors)
        return math.prod(factors if exact else map(self.inexact, factors))

    def over(self, x, y):
        if y == 0:
            raise NoValue("division by 0")
        if self.infinite(x) and self.infinite(y):
            raise NoValue("inf / inf")
        return self.times(x, 1 / y)

    def sign(self, x, y):
        if self.infinite(x) and self.inexact(x) == self.inexact(y):
            return 0
        gap = self.total((x, -y))
        return (gap > 0) - (gap < 0)

    def ln(self, x, below=ONE):
        """The logarithm of `x / below`."""
        if below == 0 and x > 0:
            return self.mp.inf
        x = self.over(x, below)
        if x < 0:
            raise NoValue("the logarithm of a negative number")
        return ZERO if self.sign(x, ONE) == 0 else self.mp.log(self.inexact(x))

    def power(self, x, y):
        if (self.infinite(y) and (x <= 0 or self.sign(x, ONE) == 0)) or (self.infinite(x) and (y == 0 or x < 0)):
            raise NoOpinion("a power that is only a limit")
        if x != 0 and not self.infinite(y) and abs(y) > 10**5:
            raise NoOpinion("a huge power")
        if x == 0 and y < 0:
            raise NoValue("division by 0")
        if not self.infinite(y) and self.sign(y, whole := self.floor(y)) == 0:
            return x ** int(whole)
        if x < 0:
            raise NoValue("a root of a negative number")
        return self.inexact(x) ** self.inexact(y)

    def floor(self, x):
        if self.infinite(x):
            return x
        below = Fraction(math.floor(x) if isinstance(x, Fraction) else int(self.mp.floor(x)))
        return below + 1 if self.sign(x, below + 1) == 0 else below


class Reference(Reals):
    """Evaluates terms in one unit on an alphabet of `size` outcomes. Lists are tuples, and a sample lists indices."""

    def __init__(self, unit, size, bits=400):
        super().__init__(bits)
        self.size = size
        self.nats = {"bits": self.mp.log(2), "nats": ONE, "dits": self.mp.log(10)}
        self.unit = unit

    def holds(self, claim, names):
        sides = [self.value(side, names) for side in claim.sides]
        return all([self.related(*link) for link in zip(sides, claim.relations, sides[1:], strict=False)])  # noqa: C419

    def related(self, left, relation, right):
        signs = entries(self.entrywise(self.sign, left, right))
        if relation == "!=" and isinstance(left, tuple) != isinstance(right, tuple):
            raise NoOpinion("a list unequal to a number")
        return (any if relation == "!=" else all)(sign in ALLOWED[relation] for sign in signs)

    def entrywise(self, function, *args):
        lengths = {len(arg) for arg in args if isinstance(arg, tuple)}
        if not lengths:
            return function(*args)
        if len(lengths) > 1:
            raise NoOpinion("lists of different lengths")
        rows = zip(*(arg if isinstance(arg, tuple) else (arg,) * max(lengths) for arg in args), strict=True)
        return tuple(self.entrywise(function, *row) for row in rows)

    def value(self, term, names):
        match term:
            case Number(value):
                return value
            case Name(name):
                return names[name]
            case Vector(parts, None):
                return tuple(self.value(part, names) for part in parts)
            case Quantity(value, unit):
                return self.times(self.value(value, names), self.over(self.nats[unit], self.nats[self.unit]))
            case Call("*", factors):
                return self.weighted(factors, names)
            case Call("/", (Call("*", factors), below)):
                return self.entrywise(self.over, self.weighted(factors, names), self.value(below, names))
            case Call(head, args) if head in LOGARITHMS:
                return self.logarithm(head, args, names)
            case Call("sum", (body, *indices)):
                places = product(map(Fraction, range(self.size)), repeat=len(indices))
                keys = [index.name for index in indices]
                return self.total(self.value(body, names | dict(zip(keys, at, strict=True))) for at in places)
            case Call("mean", (body, Name(index))):
                draws = len(names[sample_at(body, index)])
                parts = (self.value(body, names | {index: Fraction(k)}) for k in range(draws))
                return self.over(self.total(parts), Fraction(draws))
            case Call(head, args):
                return self.apply(head, [self.value(arg, names) for arg in args])
        raise NoOpinion(f"no rule for {term}")

    def weighted(self, factors, names):
        """A product, in which a zero factor excuses `log(0/0)`."""
        values, excuse = [], None
        for factor in factors:
            try:
                values.append(self.value(factor, names))
            except NoValue as failure:
                if failure.args != ("log(0/0)",):
                    raise
                excuse = failure
                while isinstance(factor, Call) and factor.head == "neg":
                    factor = factor.args[0]
                if factor.head not in LOGARITHMS:
                    raise NoOpinion("log(0/0) deep inside a factor") from None
        if excuse and not any(value == 0 for value in values):
            raise excuse
        return self.entrywise(self.times, *values)

    def logarithm(self, head, args, names):
        inside = args[0]
        parts = inside.args if isinstance(inside, Call) and inside.head == "/" else (inside, Number(ONE))
        try:
            above, below = (self.value(part, names) for part in parts)
        except NoValue as failure:
            if failure.args == ("division by 0",):
                raise NoOpinion("division by 0 deep inside a logarithm") from None
            raise
        if above < 0 and below == 0:
            raise NoOpinion("a zero weight may or may not excuse log(-1/0)")
        if above == 0 and below == 0:
            raise NoValue("log(0/0)")
        if head == "surprisal" and (below == 0 or self.sign(self.over(above, below), ONE) > 0):
            raise NoOpinion("the surprisal of more than 1")
        unit = {"ln": "nats", "log2": "bits", "log10": "dits"}.get(head, self.unit)
        scale = self.ln(self.value(args[1], names)) if args[1:] else self.nats[unit]
        if self.infinite(scale):
            raise NoValue("a base of 0 or inf")
        found = self.over(self.ln(above, below), scale)
        return -found if head == "surprisal" else found

    def apply(self, head, args):
        pointwise = {
            "+": lambda *parts: self.total(parts),
            "neg": lambda x: -x,
            "/": self.over,
            "^": self.power,
            "exp": lambda x: self.power(+self.mp.e, x),
            "sqrt": lambda x: self.power(x, ONE / 2),
            "abs": abs,
            "floor": self.floor,
            "ceil": lambda x: -self.floor(-x),
        }
        if head in pointwise:
            return self.entrywise(pointwise[head], *args)
        if head in ("e", "pi", "inf"):
            return +getattr(self.mp, head)
        if head in ("min", "max"):
            listed = args[0] if len(args) == 1 and isinstance(args[0], tuple) else args
            return (min if head == "min" else max)(listed, key=self.inexact)
        if not hasattr(self, f"of_{head}"):
            raise NoOpinion(f"no rule for {head}")
        return getattr(self, f"of_{head}")(*args)

    def of_index(self, table, *indices):
        for index in indices:
            if not isinstance(table, tuple) or index not in range(len(table)):
                raise NoOpinion("no such entry")
            table = table[int(index)]
        return table

    def of_size(self, p):
        if any(isinstance(entry, tuple) for entry in p):
            raise NoOpinion("the size of a joint law")
        return Fraction(len(p))

    def of_uniform(self, n):
        if not isinstance(n, Fraction) or n.denominator > 1 or n < 1:
            raise NoValue("no such alphabet")
        return (1 / n,) * int(n)

    def of_bernoulli(self, x):
        return self.law((self.total((ONE, -x)), x))

    def of_softmax(self, *scores):
        weights = [self.apply("exp", [score]) for score in entries(scores)]
        return tuple(self.over(weight, self.total(weights)) for weight in weights)

    def of_empirical(self, sample):
        return tuple(Fraction(sample.count(outcome), len(sample)) for outcome in range(self.size))

    def law(self, p):
        p = tuple(entries(p))
        if any(entry < 0 for entry in p) or self.sign(self.total(p), ONE) != 0:
            raise NoValue("not a distribution")
        return p

    def expected(self, p, q, function):
        if len(p := self.law(p)) != len(q := self.law(q)):
            raise NoOpinion("lists of different lengths")
        return self.total(self.times(x, function(x, y)) for x, y in zip(p, q, strict=True) if x != 0)

    def of_cross_entropy(self, p, q):
        return self.over(self.expected(p, q, lambda _, y: -self.ln(y)), self.nats[self.unit])

    def of_entropy(self, p):
        return self.of_cross_entropy(p, p)

    def of_Hb(self, x):
        return self.of_entropy(self.of_bernoulli(x))

    def of_KL(self, p, q):
        return self.over(self.expected(p, q, self.ln), self.nats[self.unit])

    def of_JS(self, p, q):
        middle = self.entrywise(lambda x, y: self.total((x, y)) / 2, p, q)
        return self.total((self.of_KL(p, middle), self.of_KL(q, middle))) / 2

    def of_TV(self, p, q):
        return self.total(self.entrywise(lambda x, y: max(self.total((x, -y)), 0) or ZERO, self.law(p), self.law(q)))

    def of_gini(self, p):
        return self.expected(p, p, lambda x, _: self.total((ONE, -x)))

    def of_perplexity(self, p, q=None):
        return self.apply("exp", [self.times(self.of_cross_entropy(p, q or p), self.nats[self.unit])])

    def of_renyi(self, p, order):
        if order < 0 or self.infinite(order):
            raise NoOpinion("an extreme order")
        if self.sign(order, ONE) == 0:
            return self.of_entropy(p)
        moment = self.total(self.power(x, order) for x in self.law(p) if x != 0)
        return self.over(self.ln(moment), self.times(self.total((ONE, -order)), self.nats[self.unit]))

    def of_shannon_length(self, p, q=None):
        return self.expected(p, q or p, lambda _, y: -self.floor(self.over(self.ln(y), self.nats["bits"])))

    def of_huffman_length(self, p, arity=TWO):
        heap = sorted(self.inexact(x) for x in self.law(p) if x != 0)
        merged = []
        take = 2 + (len(heap) - 2) % (int(arity) - 1)
        while len(heap) > 1:
            merged.append(self.mp.fsum(heapq.heappop(heap) for _ in range(take)))
            heapq.heappush(heap, merged[-1])
            take = int(arity)
        return self.total(merged)

    def admit(self, givens, point):
        """The values of all names, or None unless the point meets the givens."""
        names, unit = dict(point), self.unit
        try:
            for given in givens:
                if isinstance(given, Binding):
                    self.unit = given.unit or unit
                    names[given.name] = self.value(given.value, names)
            for given in givens:
                if isinstance(given, Claim):
                    self.unit = given.unit or unit
                    if not self.holds(given, names):
                        return None
        except NoValue:
            return None
        finally:
            self.unit = unit
        return names


def sample_at(body, index):
    """The name of the sample that a mean runs over."""
    reads = (term for term in walk(body) if isinstance(term, Call) and term.head == "index")
    return next(read.args[0].name for read in reads if read.args[1] == Name(index))
