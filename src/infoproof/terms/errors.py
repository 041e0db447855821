"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be read or is not valid. `position` is an offset into `source`."""

    def __init__(self, message: str, source: str | None = None, position: int | None = None) -> None:
        super().__init__(message)
        self.message, self.source, self.position = message, source, position

    def __str__(self) -> str:
        if self.source is None:
            return self.message
        from unicodedata import combining, east_asian_width

        reach = 50
        start = max(0, (self.position or 0) - reach)
        excerpt = " ".join(self.source[start : start + 2 * reach].splitlines()).expandtabs(1)
        lead = "  ..." if start else "  "
        shown = f"{self.message}\n{lead}{excerpt}{'...' if start + 2 * reach < len(self.source) else ''}"
        if self.position is None:
            return shown
        before = excerpt[: self.position - start]
        width = sum(2 if east_asian_width(char) in "WF" else 1 for char in before if not combining(char))
        return f"{shown}\n{' ' * (len(lead) + width)}^"
