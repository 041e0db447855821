"""Holds a verdict against the reference evaluator: at random points if proved, at its own point if refuted."""

import os
import random
from fractions import Fraction

from support.reference import NoOpinion, NoValue, Reference, entries
from support.reference_calculus import Calculus, needs_calculus

from infoproof.terms import Binding, Declaration, Vector, walk

# A factor on the length of the soundness tests, such as 100 for a long run.
CAMPAIGN = int(os.environ.get("INFOPROOF_CAMPAIGN", "1"))

LANDMARKS = [Fraction(text) for text in ("0", "1", "1/2", "1/4", "3/4", "1/3", "2/3", "2", "3", "-1", "-1/2", "-2")]


def random_real(rng):
    tiny = Fraction(1, 2 ** rng.randint(4, 60))
    draws = (
        rng.choice(LANDMARKS),
        rng.choice(LANDMARKS[:5]),
        Fraction(rng.randint(1, 96), 97),
        Fraction(rng.randint(-500, 900), 101),
        rng.choice(LANDMARKS[:3]) + rng.choice((tiny, -tiny)),
    )
    return rng.choice(draws)


def random_law(rng, size):
    """Interior, with zeros, flat, certain or nearly certain."""
    choices = rng.choice(
        (range(1, 30), range(1, 30), range(4), (0, 1), (1,), (1, 2, 2 ** rng.randint(4, 40)), (50, 51))
    )
    weights = [rng.choice(choices) for _ in range(size)]
    if not any(weights):
        weights[rng.randrange(size)] = 1
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def random_list(rng, kind, size):
    if kind == "distribution" or rng.random() < 0.25:
        return random_law(rng, size)
    unsigned = rng.random() < 0.6
    return tuple(abs(x) if unsigned else x for x in (random_real(rng) for _ in range(size)))


def random_value(rng, declaration, size):
    if declaration.kind == "real":
        return random_real(rng)
    if declaration.kind == "sample":
        return tuple(Fraction(rng.randrange(size)) for _ in range(rng.randint(1, 5)))
    if not declaration.joint:
        return random_list(rng, declaration.kind, size)
    cells = random_list(rng, declaration.kind, size * size)
    return tuple(cells[row * size : (row + 1) * size] for row in range(size))


def random_point(rng, problem, size):
    """Values for the declared names. Some repeat an earlier one, so that equalities among the givens are met too."""
    point, earlier = {}, {}
    for declaration in (given for given in problem.givens if isinstance(given, Declaration)):
        alike = earlier.setdefault((declaration.kind, declaration.joint), [])
        for name in declaration.names:
            point[name] = rng.choice(alike) if alike and rng.random() < 0.2 else random_value(rng, declaration, size)
            alike.append(point[name])
    return point


def written_size(problem):
    """The length of a list that is written out, which fixes the alphabet."""
    values = [given.value for given in problem.givens if isinstance(given, Binding)]
    terms = [term for side in (*problem.claim.sides, *values) for term in walk(side)]
    return next((len(term.entries) for term in terms if isinstance(term, Vector)), None)


def evaluator(problem, size, bits=400):
    calculus = needs_calculus(problem.claim)
    return Calculus(problem.unit, size, problem.givens) if calculus else Reference(problem.unit, size, bits)


def opinion(reference, problem, point):
    """`holds`, `fails` (false or undefined), `excluded` by the givens, or `none`."""
    try:
        reference.unit = problem.unit
        if (names := reference.admit(problem.givens, point)) is None:
            return "excluded"
        reference.unit = problem.claim_unit
        return "holds" if reference.holds(problem.claim, names) else "fails"
    except NoValue:
        return "fails"
    except NoOpinion:
        return "none"


def trials(problem, count, seed=0):
    """Opinions at up to `count` random points that meet the givens, as pairs of opinion and point."""
    rng, references, found = random.Random(seed), {}, []
    for _ in range(40 * count):
        size = written_size(problem) or rng.choice((1, 2, 2, 2, 3, 3, 4, 5, 6))
        if size not in references:
            references[size] = evaluator(problem, size)
        point = random_point(rng, problem, size)
        if (verdict := opinion(references[size], problem, point)) != "excluded":
            found.append((verdict, point))
        if len(found) == count or not point:
            break
    return found


def failing_point(problem, count=40, seed=0):
    return next((point for verdict, point in trials(problem, count, seed) if verdict == "fails"), None)


def opinion_at(problem, bindings):
    """The opinion at a counterexample, whose values must also be what their declarations say."""
    reader = Reference(problem.unit, 0)
    kinds = {name: given.kind for given in problem.givens if isinstance(given, Declaration) for name in given.names}
    point = {binding.name: reader.value(binding.value, {}) for binding in bindings}
    sizes = {len(value) for name, value in point.items() if kinds[name] in ("distribution", "sequence")}
    laws = [entries(value) for name, value in point.items() if kinds[name] == "distribution"]
    if len(sizes) > 1 or any(sum(law) != 1 or min(law) < 0 for law in laws):
        return "excluded"
    draws = [int(draw) + 1 for name, value in point.items() if kinds[name] == "sample" for draw in value]
    exact = [x for value in point.values() for x in entries(value) if isinstance(x, Fraction)]
    bits = max((max(abs(x.numerator), x.denominator).bit_length() for x in exact), default=0)
    size = max(sizes or draws, default=written_size(problem) or 1)
    reference = evaluator(problem, size, 400 + 6 * bits)
    return opinion(reference, problem, {binding.name: reference.value(binding.value, {}) for binding in bindings})


def objection(theorem, count=40):
    """Why the reference disagrees with a theorem, or None."""
    problem, evidence = theorem.certificate.problem, theorem.certificate.evidence
    if theorem.holds:
        point = failing_point(problem, count)
        return None if point is None else f"proved, but fails at {point}"
    if evidence["rule"] != "counterexample":
        return None
    verdict = opinion_at(problem, evidence["point"])
    return None if verdict in ("fails", "none") else f"refuted, but the point {evidence['point']} is judged {verdict}"
