"""Brings a folder in line with what was rendered. Only `apply` writes."""
