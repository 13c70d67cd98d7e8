"""Base classes that explain an invalid assignment to an attribute of an IR object.

IR objects have `__slots__`, so an assignment either edits the module or raises.
"""

from __future__ import annotations

from kernelpass.errors import EditError, suggestion

# A mixin declares these slots, and leaves it to its subclasses to declare slots for its fields.
NO_SLOTS: tuple[str, ...] = ()

_assign = object.__setattr__


class AssignmentError(EditError, AttributeError):
    """An assignment to a property that does not exist or is read-only."""


def _assignment_error(target: object, name: str) -> AssignmentError:
    class_ = type(target)
    if hasattr(class_, name):
        return AssignmentError(f"cannot change the {name} of a {class_.__name__}")
    properties = (member for member in dir(class_) if not member.startswith("_"))
    hint = suggestion(name, properties)
    return AssignmentError(f"a {class_.__name__} has no property '{name}'{hint}")


class Frozen:
    """An immutable object. Its constructor sets the fields with `_init_fields`."""

    __slots__ = NO_SLOTS

    def _init_fields(self, **fields: object) -> None:
        for name, value in fields.items():
            _assign(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise _assignment_error(self, name)

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        self._init_fields(**state[1])

    def __copy__(self) -> Frozen:
        return self

    def __deepcopy__(self, _: object) -> Frozen:
        return self


class Guarded:
    """A mutable object that raises `AssignmentError` for an invalid assignment.

    This slows every assignment down, so numerous objects such as instructions do not use it.
    """

    __slots__ = NO_SLOTS

    def __setattr__(self, name: str, value: object) -> None:
        try:
            _assign(self, name, value)
        except AttributeError:
            if getattr(getattr(type(self), name, None), "fset", None):
                raise  # The property is writable, so the error came from inside its setter.
            raise _assignment_error(self, name) from None
