"""These tests run each rule of the SPIR-V writer on edge values, against a reference in Python.

`families/` holds the tables of rows, and `test_values.py` says which harness runs each table.
A failure names the row, the operands, the result and what the reference expects.
"""
