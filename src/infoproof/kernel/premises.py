"""From a problem to the case in which its proof starts, and from a claim to the signs that it asserts."""

from contextlib import suppress

from infoproof.kernel.cases import Case
from infoproof.kernel.contexts import Context
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import ZERO, Form, total, variable
from infoproof.kernel.signs import NONNEGATIVE, NONZERO, NULL, POSITIVE, Signs
from infoproof.kernel.sums import plain_sum, renamed
from infoproof.kernel.values import SLOTS, Family, Table, Value, is_list, leaves
from infoproof.terms import LISTS, RELATIONS, Binding, Claim, Declaration, Problem, declared

Goal = tuple[Case, Form, Signs]


def hypotheses(problem: Problem) -> list[Claim]:
    return [link for given in problem.givens if isinstance(given, Claim) for link in given.links()]


def opening(problem: Problem, size: int | None = None) -> tuple[Context, list[int]]:
    """The context with all that the givens say outright, and the hypotheses that need cases first.

    With a `size`, lists have that many entries, each a variable of its own.
    """
    bound = {given.name for given in problem.givens if isinstance(given, Binding)}
    values: dict[str, Value] = {}
    case = Case()
    for name, declaration in declared(problem.givens, "real", *LISTS).items():
        if name not in bound:
            values[name], case = _declared(declaration, name, size, case)
    context = Context(problem.givens, problem.unit, values, case)
    links = hypotheses(problem)
    waiting = list(range(len(links)))
    # A second pass, as a later hypothesis may settle what an earlier one asks.
    for number in waiting * 2:
        if number in waiting:
            with suppress(Undecided):
                context = context.at(assumed(context, links[number]))
                waiting.remove(number)
    return context, waiting


def _declared(given: Declaration, name: str, size: int | None, case: Case) -> tuple[Value, Case]:
    case = case.changed(names=case.names | {name})
    if given.kind == "real":
        return variable(name), case
    if size is not None:
        if given.joint or given.kind == "sample":
            raise Undecided("only plain lists can be written out entry by entry")
        entries = [variable(name, str(place)) for place in range(size)]
        case = case.changed(places=frozenset(map(str, range(size))))
        for entry in entries if given.kind == "distribution" else ():
            case = case.assuming(entry, NONNEGATIVE)
        return Table(entries), case.assuming(total(entries) - 1, NULL) if given.kind == "distribution" else case
    slots = SLOTS if given.joint else SLOTS[:1]
    family = Family(variable(name, *slots), len(slots))
    # The frequencies in a sample are a distribution, and a proof uses no more than that.
    if given.kind != "sequence":
        case = case.assuming_everywhere(family.entry, NONNEGATIVE)
        if given.joint:
            case = case.assuming_everywhere(1 - family.entry, NONNEGATIVE)
        for order in dict.fromkeys((slots, slots[::-1])):
            mass = family.entry
            for slot in order:
                mass = plain_sum(mass, slot)
            case = case.assuming(mass - 1, NULL)
    return family, case


def _gaps(context: Context, link: Claim) -> tuple[Value, Signs, bool]:
    """The differences of the sides, their signs, and whether the link says that two lists differ somewhere."""
    scope = context.child(unit=link.unit or context.default_unit)
    left, right = map(scope.value, link.sides)
    (relation,) = link.relations
    return scope.gaps(left, right), RELATIONS[relation], relation == "!=" and is_list(left) and is_list(right)


def _at_new_indices(case: Case, family: Family) -> tuple[Case, Form]:
    names = dict(zip(SLOTS, case.next_indices(family.rank), strict=False))
    return case.with_indices(family.rank), renamed(family.entry, names, defined=True)


def _forms(gaps: Value, somewhere: bool) -> list[Form]:
    forms = [gap for gap in leaves(gaps) if isinstance(gap, Form)]
    return [total(gap * gap for gap in forms)] if somewhere else forms


def assumed(context: Context, link: Claim) -> Case:
    """The case with a hypothesis added. Where that is undefined it is not met, and no point is left."""
    case = context.case
    try:
        gaps, signs, somewhere = _gaps(context, link)
    except Undefined:
        return case.changed(empty=True)
    if isinstance(gaps, Family) and not somewhere:
        return case.assuming_everywhere(gaps.entry, signs)
    if isinstance(gaps, Family):
        case, gap = _at_new_indices(case, gaps)
        return case.assuming(gap, NONZERO)
    for gap in _forms(gaps, somewhere):
        case = case.assuming(gap, signs)
    return case


def goals(context: Context, link: Claim) -> list[Goal]:
    """The signs that together make a link true in the context's case."""
    gaps, signs, somewhere = _gaps(context, link)
    if not isinstance(gaps, Family):
        return [(context.case, gap, signs) for gap in _forms(gaps, somewhere)]
    if somewhere:
        # Two lists differ if assuming them equal makes 0 positive.
        return [(context.case.assuming_everywhere(gaps.entry, NULL), ZERO, POSITIVE)]
    return [(*_at_new_indices(context.case, gaps), signs)]
