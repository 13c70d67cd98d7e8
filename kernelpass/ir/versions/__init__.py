"""What each LLVM version added, dropped or respelled, and the part of converting that is text."""
