"""Make IR fit for SPIR-V toolchains. `driver` has the order of the work."""
