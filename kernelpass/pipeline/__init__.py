"""Read a module and run a pipeline of passes over it."""
