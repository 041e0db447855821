"""The claims of files, in their context, to a report."""
