"""This package has `Module` and its tables of entities, symbols and metadata.

An entity is anything at the top level of the text. Start reading at `module.py`.
"""
