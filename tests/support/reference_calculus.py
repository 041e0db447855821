"""Derivatives, limits and optima for the second opinion, by brute numerics and so to about twelve digits."""

from fractions import Fraction

from support.reference import ONE, ZERO, NoOpinion, NoValue, Reference

from infoproof.terms import Call, Claim, Name, free_names, walk

OPTIMA = ("argmin", "argmax", "minimum", "maximum")
GRID = sorted(
    {Fraction(k, 24) for k in range(-24, 25)} | {sign * Fraction(3, 2) ** k for k in range(25) for sign in (1, -1)}
)


def needs_calculus(claim):
    heads = {term.head for side in claim.sides for term in walk(side) if isinstance(term, Call)}
    return not heads.isdisjoint(("diff", "limit", *OPTIMA))


class Calculus(Reference):
    def __init__(self, unit, size, givens):
        super().__init__(unit, size, bits=1200)
        self.givens = givens

    def holds(self, claim, names):
        if not needs_calculus(claim):
            return super().holds(claim, names)
        sides = [self.value(side, names) for side in claim.sides]
        links = zip(sides, claim.relations, sides[1:], strict=False)
        return all(self.nearly_related(*link) for link in links)

    def nearly_related(self, a, relation, b):
        if not self.close(a, b):
            return self.related(a, relation, b)
        if relation in ("<", ">", "!="):
            raise NoOpinion("too close to call")
        return True

    def close(self, a, b):
        return (
            not self.infinite(a) and not self.infinite(b) and self.mp.almosteq(*map(self.inexact, (a, b)), 1e-12, 1e-14)
        )

    def value(self, term, names):
        match term:
            case Call(head, (body, Name(name), *rest)) if head in ("diff", "limit", *OPTIMA):

                def function(x):
                    return self.value(body, names | {name: x})

                if head == "diff":
                    return self.slope(function, names[name])
                if head == "limit":
                    return self.limit(function, *(self.value(arg, names) for arg in rest))
                return self.optimum(head, function, lambda x: self.allowed(name, names | {name: x}))
        return super().value(term, names)

    def slope(self, function, x):
        step = Fraction(1, 2**150)
        try:
            low, middle, high = (function(self.total((x, k * step))) for k in (-1, 0, 1))
            left, right = self.total((middle, -low)), self.total((high, -middle))
        except NoValue:
            raise NoOpinion("a derivative at the edge of the domain") from None
        if not self.close(left := self.over(left, step), right := self.over(right, step)):
            raise NoValue("a kink")
        return self.total((left, right)) / 2

    def limit(self, function, place, side):
        if side == 0 and not self.infinite(place):
            raise NoOpinion("a limit from both sides")
        steps = (Fraction(1, 2**k) for k in (100, 150, 200))
        far = ONE if place > 0 else -ONE
        a, b, c = (function(far / h if self.infinite(place) else self.total((place, side * h))) for h in steps)
        if self.infinite(c) or self.close(b, c):
            return c
        first, second = self.total((b, -a)), self.total((c, -b))
        if first != 0 and self.over(second, first) > 0.99:
            return self.mp.inf if second > 0 else -self.mp.inf
        raise NoOpinion("a slow limit")

    def allowed(self, name, names):
        about = [
            given
            for given in self.givens
            if isinstance(given, Claim) and any(name in free_names(side) for side in given.sides)
        ]
        return self.admit(about, names) is not None

    def optimum(self, head, function, allowed):
        """The best of a grid, then of ever finer grids around it. It sees neither ties nor unattained optima."""
        sign = ONE if "min" in head else -ONE

        def cost(x):
            try:
                return self.inexact(self.times(sign, function(x))) if allowed(x) else self.mp.inf
            except NoValue:
                return self.mp.inf

        best = min(GRID, key=cost)
        if self.infinite(cost(best)) or best in (GRID[0], GRID[-1]):
            raise NoOpinion("no optimum on the grid")
        step = max(abs(best), ONE)
        for _ in range(60):
            best = min((best + k * step for k in (ZERO, -ONE / 2, ONE / 2)), key=cost)
            step /= 2
        return best if head.startswith("arg") else function(best)
