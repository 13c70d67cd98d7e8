"""Generate `kernelpass/transforms/versions/lists` by asking each LLVM version what it reads."""
