"""The objects in a module: metadata, instructions, blocks, functions and variables."""
