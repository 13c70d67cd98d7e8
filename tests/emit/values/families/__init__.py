"""Each module here holds the rows for one family of instructions or functions."""
