"""The lexical level of LLVM IR: tokens, comments, and searches in unparsed text."""
