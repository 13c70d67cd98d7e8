"""Link modules of any versions with LLVM's linker, after the checks and choices that it lacks."""
