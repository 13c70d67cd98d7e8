"""IR objects have slots, so that an assignment either edits the module or raises."""

from __future__ import annotations

from kernelpass.errors import EditError, suggestion

# For a mixin, whose fields are slots of the classes that use it.
NO_SLOTS: tuple[str, ...] = ()

_assign = object.__setattr__


class AssignmentError(EditError, AttributeError):
    """An assignment to what is no property, or cannot be changed."""


def _refusal(target: object, name: str) -> AssignmentError:
    kind = type(target)
    if hasattr(kind, name):
        return AssignmentError(f"cannot change the {name} of a {kind.__name__}")
    known = (each for each in dir(kind) if not each.startswith("_"))
    return AssignmentError(f"a {kind.__name__} has no property '{name}'{suggestion(name, known)}")


class Frozen:
    """An immutable value. Its constructor sets the fields with `_fix`."""

    __slots__ = NO_SLOTS

    def _fix(self, **fields: object) -> None:
        for name, value in fields.items():
            _assign(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise _refusal(self, name)

    def __setstate__(self, state: tuple[None, dict[str, object]]) -> None:
        self._fix(**state[1])

    def __copy__(self) -> Frozen:
        return self

    def __deepcopy__(self, _: object) -> Frozen:
        return self


class Guarded:
    """Explains a bad assignment. Too slow for what a module has by the hundred thousand."""

    __slots__ = NO_SLOTS

    def __setattr__(self, name: str, value: object) -> None:
        try:
            _assign(self, name, value)
        except AttributeError:
            if getattr(getattr(type(self), name, None), "fset", None):
                raise  # the fault is the setter's
            raise _refusal(self, name) from None
