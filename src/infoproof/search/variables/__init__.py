"""Claims about the entropies of random variables whose joint law is not given."""

from infoproof.search.variables.deciding import decide, find_example

__all__ = ["decide", "find_example"]
