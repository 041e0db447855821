"""The layout of each kind of result in the document model."""
