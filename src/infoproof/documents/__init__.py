"""One document model, one small writer for each format, and the English and Korean texts."""
