"""The one SymPy function that owns the conventions at zero."""

from typing import Any

import sympy

from infoproof.symbolic.base import Expr


class weighted_ln(sympy.Function):  # type: ignore[misc]
    """`weight * ln(top/bottom)`: 0 at weight 0, and infinite where a positive weight meets a zero.

    It becomes an ordinary product as soon as that is safe, or on `rewrite(sympy.log)`.

    >>> x = sympy.Symbol("x")
    >>> weighted_ln(x, x, 1).subs(x, 0), weighted_ln(1, 1, x).subs(x, 0), weighted_ln(x, x, 1).rewrite(sympy.log)
    (0, oo, x*log(x))
    """

    @classmethod
    def eval(cls, weight: Expr, top: Expr, bottom: Expr) -> Expr:
        if weight.is_zero:
            return sympy.S.Zero
        if top.is_positive and bottom.is_positive:
            return weight * sympy.log(top / bottom)
        if not all(part.is_number for part in (weight, top, bottom)):
            return None
        if top.is_zero and bottom.is_positive:
            return -weight * sympy.oo
        return weight * sympy.oo if bottom.is_zero and top.is_positive else sympy.nan

    @property
    def plain(self) -> Expr:
        weight, top, bottom = self.args
        return weight * sympy.log(top / bottom)

    def _eval_derivative(self, variable: Expr) -> Expr:
        return self.plain.diff(variable)

    def _eval_rewrite(self, rule: Any, args: tuple[Expr, ...], **hints: object) -> Expr:
        return args[0] * sympy.log(args[1] / args[2]) if rule in (sympy.log, "tractable") else None

    def _eval_as_leading_term(self, x: Expr, logx: Expr, cdir: int) -> Expr:
        return self.plain.as_leading_term(x, logx=logx, cdir=cdir)

    def _eval_nseries(self, x: Expr, n: int, logx: Expr, cdir: int = 0) -> Expr:
        return self.plain.nseries(x, n=n, logx=logx, cdir=cdir)

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        shown = printer._print(self.plain)
        return str(shown) if exp is None else rf"\left({shown}\right)^{{{exp}}}"

    @staticmethod
    def _imp_(weight: Any, top: Any, bottom: Any) -> Any:
        import numpy as np

        weight, top, bottom = (np.asarray(part, dtype=float) for part in (weight, top, bottom))
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(weight == 0, 0.0, weight * (np.log(top) - np.log(bottom)))[()]
