"""From a subject and its givens to a chart: which names are data, and which variables move."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from infoproof.boundaries.charts import Chart, fresh_name
from infoproof.boundaries.exact import Point, equation
from infoproof.boundaries.expansion import probabilities
from infoproof.boundaries.inlining import smallest_law, written_out
from infoproof.boundaries.roots import roots
from infoproof.kernel.failures import Undecided, Undefined
from infoproof.kernel.forms import Form
from infoproof.kernel.points import Point as Fixed
from infoproof.kernel.reflection import label_term
from infoproof.kernel.values import Table, common_outcomes
from infoproof.search.attempts import Deadline, OutOfTime
from infoproof.search.deciding import settle_optima
from infoproof.terms import (
    Binding,
    Call,
    Claim,
    Expression,
    Information,
    InputError,
    Law,
    Name,
    Number,
    Problem,
    Term,
    Vector,
    call,
    calls,
    declared,
    free_names,
    map_children,
    minus,
    number,
    phrase,
    substitute,
    walk,
)
from infoproof.terms.heads import DISTRIBUTION_ARGUMENTS

MAX_VARIABLES = 8
# Longer lists are studied as they are, but not moved towards an edge.
MAX_MOVED_OUTCOMES = 200
_LISTINGS = ("softmax", "counts", "normalize")


def chart_of(subject: Problem | Expression, deadline: Deadline) -> Chart:
    claim = subject.claim if isinstance(subject, Problem) else Claim((subject.term,), ())
    law, entries = smallest_law(claim.sides, subject.givens)
    subject = replace(subject, givens=(*entries, *subject.givens, *law))
    unit = claim.unit or subject.unit
    fixed = Fixed(subject.givens, subject.unit)
    numbers, formulas = _bindings(subject, fixed)
    written = [_settled(Expression(substitute(side, formulas), subject.givens, unit), deadline) for side in claim.sides]
    sides, notes = written_out(written, numbers, subject.givens, unit)
    chart = Chart(sides, claim.relations, unit, notes=[*(phrase("edges.law", law=one) for one in law), *notes])
    # The marginals of one law cannot move apart, so they get no names.
    if not any(isinstance(node, Information) for side in written for node in walk(side)):
        _name_lists(chart, numbers, fixed)
    used = dict.fromkeys(name for side in chart.sides for name in free_names(side))
    chart.inputs = _aligned(chart, {name: numbers[name] for name in used if name in numbers})
    chart.distributions = [name for name in chart.inputs if _is_distribution(name, chart)]
    chart.concrete = used.keys() <= numbers.keys()
    if chart.concrete:
        _release(chart)
    else:
        _free(chart, [name for name in used if name not in numbers], subject)
    _restrict(chart, subject, {**{name: _term(value) for name, value in numbers.items()}, **chart.inputs}, formulas)
    if len(chart.variables) > MAX_VARIABLES:
        raise InputError(f"edges moves at most {MAX_VARIABLES} variables; give values to the others with --given")
    return chart


def _settled(expression: Expression, deadline: Deadline) -> Term:
    try:
        return settle_optima(expression, deadline)
    except (Undefined, Undecided, OutOfTime) as error:
        raise InputError("an optimum in this formula has no proved value; eval says why") from error


def _numbers(term: Term, fixed: Fixed) -> Form | Table | None:
    """The value of a term that is plain data: rational, and not the result of exponentials or logarithms."""
    if any(calls([term], ("softmax", "exp", "ln", "log"))):
        return None
    try:
        value = fixed.value(term)
    except (Undecided, Undefined):
        return None
    if not isinstance(value, Form | Table):
        return None
    entries = value.entries if isinstance(value, Table) else (value,)
    return value if all(isinstance(entry, Form) and entry.constant is not None for entry in entries) else None


def _bindings(subject: Problem | Expression, fixed: Fixed) -> tuple[dict[str, Form | Table], dict[str, Term]]:
    """Names for numbers stay names. The other bindings are formulas, which floating point must compute."""
    numbers, formulas = {}, dict[str, Term]()
    for given in subject.givens:
        if isinstance(given, Binding) and given.name in fixed.bindings:
            formula = substitute(given.value, formulas)
            if (value := _numbers(formula, fixed)) is not None:
                numbers[given.name] = value
            else:
                formulas[given.name] = formula
    return numbers, formulas


def _name_lists(chart: Chart, numbers: dict[str, Form | Table], fixed: Fixed) -> None:
    """Give a name to each distribution that is typed into a measure."""
    taken, named = {*chart.names, *numbers}, dict[Term, Name]()

    def name_for(argument: Term, letters: str) -> Term:
        if argument not in named and not isinstance(argument, Name):
            if not isinstance(value := _numbers(argument, fixed), Table):
                return argument
            name = next((letter for letter in letters if letter not in taken), None) or fresh_name("p", taken)
            taken.add(name)
            numbers[name], named[argument] = value, Name(name)
            chart.notes.append(phrase("edges.named", name=Name(name), value=argument))
        return named.get(argument, argument)

    def visit(node: Term) -> Term:
        if isinstance(node, Call) and (lists := DISTRIBUTION_ARGUMENTS.get(node.head, 0)):
            args = (name_for(arg, "pqrsuvw"[k:]) if k < lists else arg for k, arg in enumerate(node.args))
            node = Call(node.head, tuple(args))
        return map_children(node, visit)

    chart.sides = tuple(map(visit, chart.sides))


def _term(value: Form | Table) -> Term:
    if isinstance(value, Table):
        return Vector(tuple(_term(entry) for entry in value.entries if isinstance(entry, Form)))
    return number(value.rational or 0)


def _aligned(chart: Chart, numbers: Mapping[str, Form | Table]) -> dict[str, Term]:
    """Labelled lists on one alphabet and in one order, so that they can be plain arrays."""
    tables = [value for value in numbers.values() if isinstance(value, Table)]
    if any(isinstance(node, Vector) and node.labels for side in chart.sides for node in walk(side)):
        raise InputError("edges needs plain numbers in a labelled list; write this one without labels")
    if not any(table.labels for table in tables):
        return {name: _term(value) for name, value in numbers.items()}
    outcomes = common_outcomes(tables) or ()
    chart.outcomes = tuple(map(label_term, outcomes))
    return {
        name: _term(Table([value.at(outcome) for outcome in outcomes]) if isinstance(value, Table) else value)
        for name, value in numbers.items()
    }


def _fractions(vector: Term) -> list[Fraction]:
    return [entry.value for entry in vector.entries if isinstance(entry, Number)] if isinstance(vector, Vector) else []


def _is_distribution(name: str, chart: Chart) -> bool:
    if any(Name(name) in node.args for node in calls(chart.sides, (*_LISTINGS, "IG"))):
        return False
    entries = _fractions(chart.inputs[name])
    return sum(entries) == 1 and min(entries) >= 0


def _release(chart: Chart) -> None:
    """Let the user's numbers move: a number as itself, and a distribution by its smallest entries."""
    for name, value in list(chart.inputs.items()):
        if isinstance(value, Number):
            chart.variables.append(name)
            chart.inputs[name], chart.home[name] = Name(name), value
        elif name in chart.distributions and 1 < len(entries := _fractions(value)) <= MAX_MOVED_OUTCOMES:
            _release_smallest(chart, name, entries)
    if len(chart.variables) > MAX_VARIABLES:
        chart.inputs = {name: substitute(value, chart.home) for name, value in chart.inputs.items()}
        chart.variables, chart.home, chart.hypotheses = [], {}, []


def _release_smallest(chart: Chart, name: str, entries: list[Fraction]) -> None:
    least = min(entries)
    small = [k for k, entry in enumerate(entries) if entry == least][: None if least == 0 else 1]
    large = max((k for k in range(len(entries)) if k not in small), key=entries.__getitem__)
    first = chart.outcomes[small[0]] if chart.outcomes else number(small[0])
    moved = chart.new_variable(f"{name}_{first.name}" if isinstance(first, Name) else f"{name}{small[0]}")
    mass = entries[large] + least
    terms: list[Term] = [moved if k in small else number(entry) for k, entry in enumerate(entries)]
    terms[large] = minus(number(mass), call("*", len(small), moved) if small[1:] else moved)
    chart.inputs[name], chart.home[moved.name] = Vector(tuple(terms)), number(least)
    chart.hypotheses.append(Claim((moved, number(0)), (">=",)))
    key = "edges.moved_zeros" if small[1:] else "edges.moved_entry"
    chart.legend[moved.name] = phrase(key, variable=moved, name=Name(name), outcome=first, count=len(small))


def _free(chart: Chart, names: Collection[str], subject: Problem | Expression) -> None:
    """A free distribution has two outcomes, or as many as the other lists, and only its first entry moves."""
    declarations = declared(subject.givens)
    terms = (*chart.inputs.values(), *chart.sides)
    sizes = [len(node.entries) for term in terms for node in walk(term) if isinstance(node, Vector)]
    sizes += [len(node.args) for node in calls(chart.sides, _LISTINGS) if node.args[1:]]
    size, shapes = sizes[0] if sizes else 2, []
    for name in names:
        kind = declarations[name].kind
        if kind == "real":
            chart.variables.append(name)
            chart.inputs[name] = Name(name)
            continue
        if kind not in ("distribution", "sequence") or declarations[name].joint or not 1 < size <= MAX_MOVED_OUTCOMES:
            raise InputError(f"edges needs a value for {name}; it may hold symbols, such as (t, 1 - t)")
        first = chart.new_variable(f"{name}0")
        if kind == "distribution":
            other: Term = minus(1, first) if size == 2 else call("/", minus(1, first), size - 1)
            chart.shares.append(first.name)
            chart.distributions.append(name)
            chart.hypotheses.append(Claim((number(0), first, number(1)), ("<=", "<=")))
        else:
            other = chart.new_variable(f"{name}1")
        chart.inputs[name] = Vector((first, *[other] * (size - 1)))
        shapes.append(equation(name, chart.inputs[name]))
    chart.symmetric = not sizes and not any(declarations[name].kind == "sequence" for name in names)
    if shapes:
        chart.notes.append(phrase("edges.shapes", count=size, shapes=tuple(shapes)))


def _restrict(chart: Chart, subject: Problem | Expression, values: Point, formulas: Point) -> None:
    """The hypotheses on the variables. An equation is solved for one of them."""
    claims = [link for given in subject.givens if isinstance(given, Claim) for link in given.links()]
    tables = (call("entropy", given.table) for given in subject.givens if isinstance(given, Law))
    claims += [Claim((entry, number(0)), (">=",)) for table in tables for entry in probabilities(table)]
    solved: dict[str, Term] = {}
    for claim in () if chart.concrete else claims:
        link = claim.map_sides(lambda side: substitute(substitute(substitute(side, formulas), values), solved))
        names = {name for side in link.sides for name in free_names(side)}
        if not names or not names <= set(chart.variables):
            continue
        if link.relations == ("=",) and (found := roots([minus(*link.sides)], chart.variables, chart.unit)):
            name, solution = found[0].variable, {found[0].variable: found[0].point}
            chart.variables.remove(name)
            chart.shares = [share for share in chart.shares if share != name]
            chart.inputs = {key: substitute(value, solution) for key, value in chart.inputs.items()}
            chart.hypotheses = [old.map_sides(partial(substitute, values=solution)) for old in chart.hypotheses]
            solved.update({key: substitute(value, solution) for key, value in solved.items()} | solution)
            chart.notes.append(phrase("edges.solved", equation=equation(name, found[0].point)))
        else:
            chart.hypotheses.append(link)
