"""Reads project files, tool files and API descriptions into the model."""
