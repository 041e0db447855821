"""Where a formula breaks: its edges, the limits there, and what floating point does. Start at `boundaries.studies`."""
