# Rendered twice: once for common/, and once for the project's language.
_subdirectory: "{{ layer }}"
# A runtime is plain source. It is copied without copier, which starts git for every file.
_exclude: [/runtime, __pycache__]
_envops:
  undefined: jinja2.StrictUndefined
  keep_trailing_newline: true
  trim_blocks: true
  lstrip_blocks: true

layer:
  type: str
  choices: [common, python, cpp]
