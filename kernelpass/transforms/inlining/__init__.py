"""The inliner: `plan` chooses calls, `driver` takes them in order, `call_sites` copies bodies."""
