"""Decision trees grown by ID3, with exact comparisons and the working at each node, as plain data."""
