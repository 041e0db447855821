"""Files in: claims from sheets, documents and notebooks, and tables of data."""
