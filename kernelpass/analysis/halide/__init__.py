"""What a Halide module says of its pipelines and stages."""
