"""Edits that go beyond one object: building instructions, moving bodies, changing types."""
