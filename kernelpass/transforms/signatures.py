"""Change the arguments or the result of a function, together with its calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.argument_records import updating_argument_metadata

# These function attributes limit which memory a function may access.
MEMORY_ATTRIBUTES = (
    "memory",
    "readnone",
    "readonly",
    "writeonly",
    "argmemonly",
    "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly",
    "speculatable",
)


def change_arguments(
    function: ir.Function,
    arguments: Sequence[ir.Argument | ir.Type],
    passed: Callable[[ir.Builder, ir.Call], Sequence[ir.Operand]] | None = None,
    names: Sequence[str] = (),
) -> list[ir.Argument]:
    """Add, remove or reorder the arguments of a function, and return the added arguments.

    `arguments` is the new list: existing arguments in any order, and a type for each added one.
    `passed(builder, call)` returns the values that a call passes for the added arguments, and
    `names` names those arguments.
    """
    old_arguments = function.arguments
    kept = [entry for entry in arguments if isinstance(entry, ir.Argument)]
    if len(set(kept).intersection(old_arguments)) < len(kept):
        raise EditError(f"expected types, and arguments of {function.reference} once each")
    for argument in old_arguments:
        if argument not in kept and argument.is_used:
            user = argument.users[0]
            raise EditError(f"cannot remove {argument.reference}: '{user}' still uses it")
    calls = _all_calls(function)
    if calls and passed is None and len(kept) < len(arguments):
        raise EditError(f"{function.reference} has calls, so `passed` is needed")

    old_count = len(old_arguments)
    old_positions = [entry.index if isinstance(entry, ir.Argument) else None for entry in arguments]
    with updating_argument_metadata(function, old_positions):
        ir.signatures.set_arguments(function, arguments)
        _retype_aliases(function)
        added = [argument for argument in function.arguments if argument not in old_arguments]
        for argument, name in zip(added, names, strict=False):
            argument.name = name

    invalidated_attributes = []
    if old_positions[:old_count] != list(range(old_count)):
        invalidated_attributes.append("allocsize")  # `allocsize` refers to arguments by position.
    adds_pointer = any(isinstance(argument.type.scalar, ir.PointerType) for argument in added)
    if adds_pointer:
        invalidated_attributes += MEMORY_ATTRIBUTES
    function.attributes = function.attributes.without(*invalidated_attributes)

    for call in calls:
        builder = ir.Builder.before(call.instruction)
        added_values = list(passed(builder, call) if passed else ())
        if len(added_values) != len(added):
            raise EditError(f"{len(added_values)} values for {len(added)} new arguments")
        _rearrange_call(builder, call, function, old_positions, old_count, added_values)
        call.attributes = call.attributes.without(*invalidated_attributes)
        # A `tail` call must not access the caller's stack, to which the new pointer may point.
        if adds_pointer and call.tail_marker == "tail":
            call.tail_marker = ""
    return added


def _rearrange_call(
    builder: ir.Builder,
    call: ir.Call,
    function: ir.Function,
    old_positions: Sequence[int | None],
    old_count: int,
    added_values: Sequence[ir.Operand],
) -> None:
    """Make a call match the new arguments of `function`, which had `old_count` before."""
    old_values = list(call.arguments)
    old_attributes = list(call.argument_attributes)
    remaining_added = iter(added_values)
    values = []
    attributes = []
    for position, argument in zip(old_positions, function.arguments, strict=True):
        if position is None:
            values.append(_coerce(builder, next(remaining_added), argument.type))
            attributes.append(ir.NO_ATTRIBUTES)
        else:
            values.append(_coerce(builder, old_values[position], argument.type))
            attributes.append(old_attributes[position])
    # Variadic arguments stay at the end.
    values += old_values[old_count:]
    attributes += old_attributes[old_count:]
    call.retarget(function, values, attributes)


def change_result(
    function: ir.Function,
    type_: ir.Type,
    returned: Callable[[ir.Builder, ir.Value | None], ir.Operand | None] | None = None,
    received: Callable[[ir.Builder, ir.Instruction], ir.Operand] | None = None,
) -> None:
    """Make a function return `type_`, and update its `ret` instructions and its calls.

    `returned(builder, old)` computes the new result from the old one at each `ret`.
    `received(builder, call)` computes the old result from each new call whose result is used.
    """
    calls = _all_calls(function)
    for call in calls:
        if received is None and call.instruction.is_used:
            raise EditError(f"the result of '{call.instruction}' is used, so `received` is needed")
    if returned is None and type_ != ir.VOID and not function.is_declaration:
        raise EditError(f"{function.reference} is to return {type_}, so `returned` is needed")
    ir.signatures.set_result(function, type_)
    _retype_aliases(function)
    function.attributes = function.attributes.without("allocsize", "allockind")
    for argument in function.arguments:
        if "returned" in argument.attributes:
            argument.attributes = argument.attributes.without("returned")
    returns = [instruction for instruction in function.instructions if instruction.opcode == "ret"]
    for ret in returns:
        builder = ir.Builder.before(ret)
        old_value = ret.operands[0] if ret.operands else None
        value = returned(builder, old_value) if returned else None
        if (value is None) != (type_ == ir.VOID):
            raise EditError(
                f"{function.reference} now returns {type_}, and `returned` gave {value}"
            )
        builder.ret(value)
        ret.erase()
    for call in calls:
        old = call.instruction
        name = old.name
        # The new call goes before the old one, so this builder inserts after the new call.
        after = ir.Builder.before(old)
        if old.is_terminator and old.is_used:
            # The result of an `invoke` exists only on the edge to its normal destination.
            after = ir.Builder.at_start(old.block.split_edge(call.destinations[0]))
        new = ir.signatures.call_with_new_result(call, function)
        ir.Call(new).attributes = call.attributes.without("allocsize", "allockind")
        if received and old.is_used:
            old.replace_with(received(after, new))
        else:
            old.erase()
        if type_ != ir.VOID:
            new.name = name


def signature_change_obstacle(function: ir.Function) -> ir.User | None:
    """Return a user or a `musttail` call that relies on the function's type, if there is one."""
    pending: list[ir.GlobalValue] = [function]
    while pending:
        target = pending.pop()
        for user in target.users:
            if isinstance(user, ir.GlobalAlias) and user.function and not user.is_replaceable:
                pending.append(user)
            elif not (_is_updatable_call(user, target, function) or _is_independent_of_type(user)):
                return user
    # A `musttail` call requires its caller to have the signature of its callee.
    if function.may_contain("musttail"):
        for instruction in function.instructions:
            call = ir.Call.of(instruction)
            if call and call.tail_marker == "musttail":
                return instruction
    return None


def _is_updatable_call(user: ir.User, target: ir.GlobalValue, function: ir.Function) -> bool:
    """Return whether `user` calls `function` with its own type, and does not also pass `target`.

    `target` is the function or an alias of it.
    """
    call = ir.Call.of(user)
    if not call or call.target is not function or call.tail_marker == "musttail":
        return False
    call_type = call.function_type
    callee_type = function.function_type
    if call_type.result != callee_type.result:
        return False
    if len(call_type.parameters) != len(callee_type.parameters):
        return False
    for passed, expected in zip(call_type.parameters, callee_type.parameters, strict=True):
        # With typed pointers, a call from another file may go through a cast.
        are_pointers = isinstance(passed, ir.PointerType) and isinstance(expected, ir.PointerType)
        if passed != expected and not are_pointers:
            return False
    return target not in ir.definitions_in(user.operands[1:])


def _is_independent_of_type(user: ir.User) -> bool:
    """Return whether `user` is metadata, or a list such as `llvm.used` that leads to no call."""
    if isinstance(user, ir.GlobalValue) and ir.special_lists.is_special_list(user):
        return user.name not in (ir.special_lists.CONSTRUCTORS, ir.special_lists.DESTRUCTORS)
    return isinstance(user, ir.MDNode)


def _all_calls(function: ir.Function) -> list[ir.Call]:
    """Return the calls of a function. Raise an error if anything else relies on its type."""
    if user := signature_change_obstacle(function):
        shown = user.reference if isinstance(user, ir.GlobalValue) else f"'{user}'"
        raise EditError(f"cannot change the type of {function.reference}: {shown} relies on it")
    return ir.calls_of(function)


def _retype_aliases(target: ir.GlobalValue) -> None:
    """Give the aliases of `target`, direct or not, its new type."""
    for user in target.users:
        if isinstance(user, ir.GlobalAlias):
            user.retarget(target)
            _retype_aliases(user)


def _coerce(builder: ir.Builder, value: ir.Operand, type_: ir.Type) -> ir.Value:
    """Turn a Python number into a constant of `type_`, or cast a pointer to `type_`."""
    if not isinstance(value, ir.Value):
        return ir.constant(type_, value)
    are_pointers = isinstance(type_, ir.PointerType) and isinstance(value.type, ir.PointerType)
    return builder.pointer_cast(value, type_) if are_pointers else value
