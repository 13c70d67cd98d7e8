"""This package has the builder and the edits that involve many objects, such as moving a body."""
