"""The parser. `toplevel` cuts a module into entities, which call the `Reader` when looked into."""
