"""Have LLVM verify a module, and tell what it refuses."""
