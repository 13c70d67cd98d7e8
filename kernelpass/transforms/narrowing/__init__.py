"""The rules of `lossless-cast`. Each builds a replacement, or returns None and builds nothing."""
