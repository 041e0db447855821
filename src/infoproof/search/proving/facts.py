"""The hypotheses of a case, sorted by what they can do for a search."""

from infoproof.kernel.cases import Case
from infoproof.kernel.forms import Atom, Form
from infoproof.kernel.knowledge import Fact
from infoproof.kernel.signs import NULL
from infoproof.kernel.sums import summand


def _lone_atom(form: Form) -> Atom | None:
    return next((atom for atom in form.atoms()[:1] if atom.kind != "base" and form == Form.of(atom)), None)


def _is_entry(form: Form) -> bool:
    """Whether the form is just a variable, or a plain total of one."""
    atom = _lone_atom(form)
    return atom is not None and (atom.kind == "variable" or (atom.kind == "sum" and _is_entry(atom.argument)))


def suspect_facts(case: Case) -> list[Fact]:
    """The facts that a contradiction may come from, equations that eliminated a sum included. Equations go first."""
    equations = [
        (Form.of(atom) - value, NULL)
        for atom, value in case.solved.items()
        if atom.kind == "sum" and not (value.constant and _is_entry(atom.argument))
    ]
    facts = [fact for fact in case.facts() if (atom := _lone_atom(fact[0])) is None or atom.kind != "variable"]
    return sorted([*facts, *equations], key=lambda fact: (fact[1] != NULL, -len(fact[0].key)))


def intricate_facts(case: Case) -> list[Form]:
    """The hypotheses that are more than bounds on variables."""
    facts = (form for form, _ in suspect_facts(case))
    return [form for form in facts if any(atom.kind != "variable" and not atom.closed for atom in form.atoms())]


def distributions(case: Case) -> list[Form]:
    """The entries, at the next index, of the lists whose totals are known."""
    bodies = (summand(atom, *case.next_indices(1)) for atom in case.solved if atom.kind == "sum")
    return [body for body in bodies if (atom := _lone_atom(body)) and atom.kind == "variable"]
