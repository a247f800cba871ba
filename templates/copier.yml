# Rendered twice: once for common/, and once for the project's language.
_subdirectory: "{{ layer }}"
_exclude: [__pycache__, .ruff_cache, .mypy_cache]
_envops:
  undefined: jinja2.StrictUndefined
  keep_trailing_newline: true
  trim_blocks: true
  lstrip_blocks: true

layer:
  type: str
  choices: [common, python, cpp]
