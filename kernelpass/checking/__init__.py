"""This package runs LLVM's verifier on a module, and explains the errors that it finds."""
