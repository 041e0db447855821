"""The only code that may say `proved` or `refuted`. Start at `kernel.theorems`."""
