"""Send calls through wrapper functions, for the pass `wrap-calls`."""
