"""The generated files that are the same in every language."""
