"""When an inequality is tight. The proof suggests a condition, and it is shown only if the kernel proves both ways."""

from collections.abc import Iterator
from dataclasses import replace

from infoproof.explaining.analysis.derivations import main_leaves, pieces, tangents_of
from infoproof.explaining.analysis.display import Display
from infoproof.kernel.factoring import cancel, factorize
from infoproof.kernel.forms import Form
from infoproof.kernel.knowledge import cofactor
from infoproof.kernel.sums import SIZE, free_indices
from infoproof.kernel.theorems import Evidence
from infoproof.search import counterexamples, proving
from infoproof.search.attempts import Deadline
from infoproof.terms import Call, Claim, Problem, Term, call, map_children

MAX_CONDITIONS = 2


def equality_condition(display: Display, node: Evidence) -> Claim | None:
    problem = display.problem
    (relation,) = problem.claim.relations
    conditions = list(dict.fromkeys(_conditions(display, node))) if relation in ("<=", ">=") else []
    for condition in conditions[:MAX_CONDITIONS]:
        if _holds(problem, "=", condition) and _holds(problem, relation[0], replace(condition, relations=("!=",))):
            return condition
    return None


def _holds(problem: Problem, relation: str, condition: Claim) -> bool:
    posed = Problem(replace(problem.claim, relations=(relation,)), (*problem.givens, condition), problem.unit)
    # The counted budgets bound these searches. A clock would make the text differ between runs.
    if counterexamples.quick(posed, Deadline(None)) or (
        relation == "=" and not counterexamples.find_example(posed, Deadline(None))
    ):
        return False
    return proving.prove(posed, Deadline(None), rounds=proving.SHORT) is not None


def _conditions(display: Display, node: Evidence) -> Iterator[Claim]:
    for _, part in pieces(display.case, node):
        if found := tangents_of(display, part):
            for _, ratio in found[2]:
                yield from _equations(found[0], ratio - 1)
        elif part["by"] == "slope" and isinstance(part["anchor"], Form):
            yield from _equations(display, part["variable"] - part["anchor"])
        elif part["by"] == "known":
            yield from _equations(display, part["form"])
        elif part["by"] in ("logarithm", "exponential"):
            yield from _conditions(display, part["of"])
        elif part["by"] in ("proved", "total"):
            case = display.case.with_indices(1) if part["by"] == "total" else display.case
            for leaf in main_leaves(case, part["proof"])[:1]:
                yield from _conditions(display.at(leaf.case), leaf.node)


def _equations(display: Display, form: Form) -> Iterator[Claim]:
    """Each factor that can vanish, solved for a variable. An equation between entries becomes one between lists."""
    for equation in (factor.argument for factor, power in factorize(form)[1] if power > 0 and factor.kind == "base"):
        entries = (atom for atom in equation.atoms() if atom.kind == "variable" and len(atom.indices) < 2)
        linear = sorted((atom for atom in entries if cofactor(equation, atom)), key=lambda atom: not atom.indices)
        for atom in linear[:1]:
            value = cancel(Form.of(atom) - equation / cofactor(equation, atom))
            left, right = display.atom(atom), display.factored(value)
            if not free_indices(equation) - display.case.places:
                yield Claim((left, right), ("=",))
            elif value == 1 / Form.of(SIZE):
                yield Claim((_whole(left), call("uniform", display.atom(SIZE))), ("=",))
            elif free_indices(value):
                yield Claim((_whole(left), _whole(right)), ("=",))


def _whole(term: Term) -> Term:
    """The list of which a term is one entry."""
    if isinstance(term, Call) and term.head in ("index", "sum"):
        return term.args[0] if term.head == "index" else term
    return map_children(term, _whole)
