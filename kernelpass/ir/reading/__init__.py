"""This package is the parser, which parses text only when a pass looks into it.

`toplevel.py` splits a module into entities, and an entity later asks the `Reader` in `reader.py` to
parse its text. The grammar is a chain of classes, each of which extends the one before: `Tokens`,
`TypeReader`, `ValueReader`, `InstructionReader`, `StatementReader`. `forms.py` explains the cache
that makes function bodies fast to parse.
"""
