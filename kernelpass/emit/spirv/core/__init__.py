"""The parts of the SPIR-V writer that do not depend on the client API."""
