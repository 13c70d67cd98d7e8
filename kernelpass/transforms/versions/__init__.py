"""Convert a module from one LLVM version to another."""
