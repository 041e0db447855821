"""Seeded claims: drawn from the grammar, or made from true theorems by one small change."""

import re
from dataclasses import replace
from fractions import Fraction

from infoproof.notation import read_problem, to_text
from infoproof.terms import Call, Claim, Declaration, InputError, Name, Number, call, children, map_children, walk

RELATIONS = ("<=", ">=", "<=", ">=", "<", ">", "=", "!=")

# In a production, a capital in angle brackets stands for another. The plainer productions come first.
GRAMMAR = {
    "R": ("x", "y", "<C>", "(1 - x)", "x", "(<R> + <R>)", "(<R> - <R>)", "<R>*<R>", "(<R>/<R>)", "ln(<R>)", "log(<R>)",
          "<R>*ln(<R>)", "<R>*log(<R>/<R>)", "exp(<R>)", "sqrt(<R>)", "abs(<R>)", "(<R>)^<E>", "Hb(<R>)",
          "max(<R>, <R>)", "min(<R>, <R>)", "floor(<R>)", "2^(<R>)", "(<R>)^(<R>)"),
    "C": ("0", "1", "2", "(1/2)", "3", "(-1)", "e"),
    "E": ("2", "3", "(-1)", "(1/2)", "(1/3)", "(3/2)", "(-1/2)", "0"),
    "P": ("p", "q", "p", "q", "(p + q)/2", "(t*p + (1 - t)*q)", "uniform(size(p))"),
    "M": ("H(<P>)", "KL(<P>||<P>)", "H(<P>, <P>)", "<C>", "log(size(p))", "JS(<P>, <P>)", "TV(<P>, <P>)", "gini(<P>)",
          "sum(<S>, i)", "sum(<S>, i)", "sum(<S>, i)", "(<M> + <M>)", "(<M> - <M>)", "<C>*<M>", "t*<M>", "<M>*<M>",
          "(<M>/<M>)", "ln(<M>)", "exp(-<M>)", "sqrt(<M>)", "perplexity(<P>)", "renyi(<P>, <E>)", "size(p)"),
    "I": ("p[i]", "q[i]", "a[i]", "p[i]", "q[i]", "(p[i] + q[i])", "(p[i] - q[i])", "(1 - p[i])", "<I>*<I>",
          "(<I> + <C>)", "sum(a[j], j)", "t"),
    "S": ("<I>*log(<I>)", "<I>*ln(<I>/<I>)", "p[i]*<I>", "p[i]*log(p[i]/<I>)", "(<I>/<I>)", "abs(<I>)", "sqrt(<I>)",
          "(<I>)^<E>", "ln(<I>)", "<I>*exp(<I>)", "(<S> + <S>)", "(<S> - <S>)", "min(<I>, <I>)", "p[i]*ceil(<I>)"),
    "K": ("r[i,j]", "sum(r[i,k], k)", "sum(r[k,j], k)", "r[j,i]", "r[i,i]", "p[i]", "p[j]", "(<K>*<K>)"),
    "J": ("sum(r[i,j]*log(<K>), i, j)", "sum(r[i,j]*log(<K>/<K>), i, j)", "<C>", "H(p)", "sum(r[i,j]*<K>, i, j)",
          "sum(r[i,i], i)", "sum(<K>*ln(r[i,j]), i, j)", "(<J> + <J>)", "(<J> - <J>)"),
}  # fmt: skip

ABOUT_REALS = (
    "x > 0", "x >= 0", "0 < x < 1", "0 <= x <= 1", "y > 0", "0 <= y <= 1", "x < y", "x <= y", "x != 0", "x != 1",
    "x < 0", "x + y = 1", "x >= 1", "x*y > 0",
)  # fmt: skip
ABOUT_LISTS = (
    "p > 0", "q > 0", "p > 0", "q > 0", "a > 0", "a >= 0", "0 < t < 1", "0 <= t <= 1", "p != q", "p = q", "H(p) = 0",
    "size(p) >= 2", "size(p) = 2", "p <= 2*q", "sum(a[i], i) = 1", "KL(p||q) < inf", "H(p) <= H(q)",
)  # fmt: skip
FAMILIES = (
    ("R", (), ABOUT_REALS),
    ("M", ("distribution(p, q)", "sequence(a)"), ABOUT_LISTS),
    ("M", ("distribution(p, q)", "sequence(a)"), ABOUT_LISTS),
    ("J", ("distribution(r)", "distribution(p)"), ("r > 0", "p > 0", "size(p) >= 2")),
)


def expanded(rng, symbol, depth):
    productions = GRAMMAR[symbol] if depth > 0 else GRAMMAR[symbol][:4]
    return re.sub("<([A-Z])>", lambda found: expanded(rng, found[1], depth - 1), rng.choice(productions))


def random_problem(rng):
    """The right side is often 0 or nearly the left side, since those claims are the likeliest to be proved."""
    symbol, declarations, hypotheses = rng.choice(FAMILIES)
    left, other = (expanded(rng, symbol, rng.randint(1, 3)) for _ in range(2))
    right = rng.choice((other, other, "0", "1", "inf", left, f"{left} + {other}", f"{left} + {other} - {other}"))
    givens = [*declarations, *rng.sample(hypotheses, rng.randint(0, 3))]
    try:
        return read_problem(f"{left} {rng.choice(RELATIONS)} {right}", givens, rng.choice(("bits", "nats")))
    except InputError:
        return random_problem(rng)


def _variants(term, names):
    match term:
        case Number(value):
            yield from (Number(value * factor) for factor in (2, Fraction(1, 2), Fraction(101, 100), Fraction(99, 100)))
            yield from (Number(value + 1), Number(value + Fraction(1, 100)))
        case Name(name):
            yield from (Name(other) for group in names if name in group for other in group if other != name)
        case Call("neg", (inner,)):
            yield inner
        case Call(head, args) if head not in ("index", "uniform"):
            yield from (call("neg", term), call("*", 2, term), call("*", Fraction(99, 100), term))
            yield from [Call(head, args[::-1])] if head in ("KL", "cross_entropy", "/") else []
            swapped = {"ln": "log2", "log": "ln", "min": "max", "max": "min", "KL": "cross_entropy", "ceil": "floor"}
            yield from [Call(swapped[head], args)] * 2 if head in swapped else []


def changed_term(rng, term, names=()):
    """One subterm has another coefficient, sign, name or function."""
    if children(term) and rng.random() > 1 / sum(1 for _ in walk(term)):
        target = rng.choices(children(term), [sum(1 for _ in walk(child)) for child in children(term)])[0]
        return map_children(term, lambda child: changed_term(rng, child, names) if child is target else child)
    return rng.choice([*_variants(term, names)] or [term])


def _changed_claim(rng, claim, names, relations):
    if rng.random() < 0.4:
        place = rng.randrange(len(claim.relations))
        new = rng.choice(relations[claim.relations[place]])
        return replace(claim, relations=(*claim.relations[:place], new, *claim.relations[place + 1 :]))
    side = rng.choice(claim.sides)
    return claim.map_sides(lambda other: changed_term(rng, other, names) if other is side else other)


STRONGER = {
    "<=": ("<", "<", "=", ">="),
    ">=": (">", ">", "=", "<="),
    "<": (">",),
    ">": ("<",),
    "=": ("<", "!="),
    "!=": ("=", "<"),
}
WEAKER = {"<": ("<=", "!="), ">": (">=", "!="), "<=": (">=",), ">=": ("<=",), "=": ("<=", ">="), "!=": ("=",)}


def changed_problem(rng, problem):
    """The problem with a hypothesis dropped or changed, or its claim or its unit changed. Most of these are false."""
    givens = list(problem.givens)
    names = [given.names for given in givens if isinstance(given, Declaration)]
    claim, unit, choice = problem.claim, problem.unit, rng.random()
    places = [place for place, given in enumerate(givens) if isinstance(given, Claim)]
    if places and choice < 0.5:
        place = rng.choice(places)
        links = givens[place].links()
        kept = rng.sample(links, len(links) - 1)
        givens[place : place + 1] = kept if choice < 0.2 else [_changed_claim(rng, givens[place], names, WEAKER)]
    elif choice > 0.95:
        unit = "nats" if unit == "bits" else "bits"
    else:
        claim = _changed_claim(rng, claim, names, STRONGER)
    try:
        return read_problem(to_text(claim), map(to_text, givens), unit)
    except InputError:
        return changed_problem(rng, problem)


def described(problem):
    return f"{to_text(problem.claim)} given {[to_text(given) for given in problem.givens]} in {problem.unit}"
