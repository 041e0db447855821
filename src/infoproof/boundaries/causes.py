"""Why a program's result is infinite or NaN: the first operation that goes wrong, and how it ends."""

from collections.abc import Callable

import numpy as np

from infoproof.boundaries.recipes import Floats
from infoproof.boundaries.running import Inputs, Program, source, trace
from infoproof.terms import Call, Name, Phrase, children, phrase

_LOGARITHMS = ("log", "log2", "log10")
_INDETERMINATE = {"*": "0 * inf", "+": "inf - inf", "-": "inf - inf", "sum": "inf - inf", "softmax": "inf - inf"}


def cause(program: Program, inputs: Inputs, format: str, *, on_edge: bool) -> Phrase:
    """For inputs at which the result is not finite. Off the edge, an input can be 0 only by rounding."""
    autopsy = _Autopsy(trace(program, inputs, format), inputs if on_edge else None)
    if not autopsy.has(program, np.isnan):
        return autopsy.start(autopsy.origin(program, np.isinf))
    ending = autopsy.origin(program, np.isnan)
    start = autopsy.start(autopsy.origin(ending, lambda value: ~np.isfinite(value)))
    return phrase("edges.cause_nan", start=start, operation=autopsy.indeterminate(ending))


def _is_zero(value: Floats) -> Floats:
    return value == 0


class _Autopsy:
    """Follows one entry of the arrays down from the result."""

    def __init__(self, values: dict[Program, Floats], true_inputs: Inputs | None) -> None:
        self._values, self._true_inputs = values, true_inputs
        self._entry: int | None = None

    def _followed(self, value: Floats) -> Floats:
        flat = np.ravel(value)
        return flat[self._entry] if self._entry is not None and self._entry < flat.size > 1 else flat

    def has(self, node: Program, test: Callable[[Floats], Floats]) -> bool:
        return bool(np.any(test(self._followed(self._values[node]))))

    def origin(self, node: Program, test: Callable[[Floats], Floats]) -> Program:
        """The innermost part from which the trouble spreads to `node`."""
        if np.size(self._values[node]) == 1:
            self._entry = None
        elif self._entry is None:
            self._entry = int(np.argmax(test(self._values[node])))
        return next((self.origin(child, test) for child in children(node) if self.has(child, test)), node)

    def start(self, origin: Program) -> Phrase:
        match origin:
            case Call(head, (argument,)) if head in (*_LOGARITHMS, "sqrt") and self.has(argument, lambda x: x < 0):
                return phrase("edges.cause_negative", code=source(argument))
            case Call(head, (argument,)) if head in _LOGARITHMS:
                return self._vanishing(argument)
            case Call("/", (_, part)) | Call("**", (part, _)) if self.has(part, _is_zero):
                return self._vanishing(part)
        return phrase("edges.cause_overflow", code=source(origin))

    def _vanishing(self, node: Program) -> Phrase:
        match node:
            case Call("softmax", (logits,)):
                is_masked = self._true_inputs is not None and self.has(logits, np.isinf)
                entry = "softmax" if self._entry is None else f"softmax(...)[{self._entry}]"
                return phrase("edges.cause_zero" if is_masked else "edges.cause_underflow", code=entry)
            case Name(name) if self._true_inputs is None or np.all(self._followed(self._true_inputs[name])):
                return phrase("edges.cause_input", code=self._entry_of(node))
            case Call("/", (_, divisor)) if self.has(divisor, np.isinf):
                return self.start(self.origin(divisor, np.isinf))
            case Call("-" | "+", (_, last)) if not self.has(last, _is_zero):
                return phrase("edges.cause_zero" if self._true_inputs else "edges.cause_cancels", code=source(node))
            case Call(head) if head in _LOGARITHMS:
                return phrase("edges.cause_zero", code=source(node))
        if zero := next((child for child in children(node) if self.has(child, _is_zero)), None):
            return self._vanishing(zero)
        return phrase("edges.cause_underflow" if children(node) else "edges.cause_zero", code=self._entry_of(node))

    def _entry_of(self, node: Program) -> str:
        is_array = isinstance(node, Name) and self._entry is not None and np.size(self._values[node]) > 1
        return f"{source(node)}[{self._entry}]" if is_array else source(node)

    def indeterminate(self, node: Program) -> str:
        match node:
            case Call("*", factors) if any(map(self._is_log_of_zero, factors)):
                return "0 * log 0"
            case Call("/", (_, divisor)):
                return "0 / 0" if np.any(self._values[divisor] == 0) else "inf / inf"
            case Call(head) if head in _INDETERMINATE:
                return _INDETERMINATE[head]
        return source(node)

    def _is_log_of_zero(self, node: Program) -> bool:
        return isinstance(node, Call) and node.head in _LOGARITHMS and bool(np.any(self._values[node.args[0]] == 0))
