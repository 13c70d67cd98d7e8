"""The module, and the tables in which it keeps its entities, symbols and metadata."""
