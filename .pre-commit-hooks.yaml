- id: infoproof
  name: infoproof check
  description: Judge the claims in sheets, notes and notebooks.
  entry: infoproof check
  language: python
  files: (?i)\.(claims|md|markdown|mdx|qmd|rmd|tex|ltx|txt|text|ipynb)$
