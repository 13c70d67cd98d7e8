"""The tokens of LLVM's text, searches in text that is not parsed, and comments."""
