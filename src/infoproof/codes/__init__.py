"""Code tables with exact lengths and costs, and the checks of a code's words, as plain data."""
