"""The public functions, and the results that display and save themselves."""
