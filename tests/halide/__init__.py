"""What the tests of the Halide rewrites share: structs, a rig, and real pipelines."""
