"""What all of infoproof's SymPy functions share, and the lists that they take as arguments."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

import sympy

from infoproof.terms import InputError

# SymPy ships no types.
Expr: TypeAlias = Any


def coerce(value: object) -> Expr:
    """A Python value as a SymPy object. Text is refused, because SymPy would run it as code."""
    if isinstance(value, Mapping | sympy.Dict):
        return Labelled.of(value)
    if isinstance(value, sympy.MatrixBase) and 1 in value.shape:
        return Vector(*value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | sympy.Tuple):
        return Vector(*value)
    try:
        return sympy.sympify(value, strict=True)
    except sympy.SympifyError:
        raise InputError(f"{value!r} is neither a number, a list of numbers nor a SymPy expression") from None


def coerce_label(label: object) -> Expr:
    if isinstance(label, tuple | sympy.Tuple):
        return sympy.Tuple(*map(coerce_label, label))
    return sympy.Symbol(label) if isinstance(label, str) else coerce(label)


class Written(sympy.Function):  # type: ignore[misc]
    """A function that stays as written until `doit`, `evalf` or `diff` asks for its value."""

    head: ClassVar[str]

    # Else SymPy would settle `Eq(H(p), 0.94)` in floating point, before the kernel has seen it.
    is_number = False
    is_commutative = True

    def __new__(cls, *args: object, **options: object) -> Expr:
        return sympy.Basic.__new__(cls, *map(coerce, args))

    def _eval_evalf(self, prec: int) -> Expr:
        value = self.doit()
        return None if isinstance(value, Written) else value._eval_evalf(prec)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        from infoproof.notation import to_latex
        from infoproof.symbolic.reading import term_of

        try:
            shown = to_latex(term_of(self))
        except InputError:  # An argument such as sin(x), which only SymPy can print.
            shown = rf"\operatorname{{{self.head}}}{printer._print(sympy.Tuple(*self.args))}".replace("_", r"\_")
        return shown if exp is None else rf"\left({shown}\right)^{{{exp}}}"


class Vector(Written):
    """A list of entries that, unlike SymPy's Tuple, can be scaled and added: `t*Vector(1, 0) + (1 - t)*q`."""

    head = "Vector"

    def _sympystr(self, printer: Any) -> str:
        return str(printer._print(self.args))

    @staticmethod
    def _imp_(*entries: Any) -> Any:
        from infoproof.symbolic.expansion import Entries

        return Entries(entries)


class Labelled(Written):
    """A Vector whose outcomes have names. A dict becomes one."""

    head = "Labelled"

    def __new__(cls, labels: Expr, entries: object, **options: object) -> Expr:
        return sympy.Basic.__new__(cls, labels, coerce(entries))

    @classmethod
    def of(cls, entries: Mapping[Any, Any]) -> Expr:
        return cls(sympy.Tuple(*map(coerce_label, entries)), Vector(*(entry for _, entry in entries.items())))

    @property
    def free_symbols(self) -> set[Expr]:
        return set(self.args[1].free_symbols)

    def _eval_subs(self, old: Expr, new: Expr) -> Expr:
        return Labelled(self.args[0], self.args[1].subs(old, new))

    def _numpycode(self, printer: Any) -> str:
        pairs = zip(self.args[0], self.args[1].args, strict=True)
        return "{" + ", ".join(f"{str(label)!r}: {printer._print(entry)}" for label, entry in pairs) + "}"

    _scipycode = _pythoncode = _mpmathcode = _numpycode

    def _sympystr(self, printer: Any) -> str:
        pairs = zip(self.args[0], self.args[1].args, strict=True)
        return "{" + ", ".join(f"{printer._print(label)}: {printer._print(entry)}" for label, entry in pairs) + "}"
