"""Change the arguments or the result of a function, together with its calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass import ir
from kernelpass.errors import EditError
from kernelpass.transforms.argument_records import descriptions_following

MEMORY_PROMISES = (
    *("memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly"),
    *("inaccessiblemem_or_argmemonly", "speculatable"),
)


def change_arguments(
    function: ir.Function,
    arguments: Sequence[ir.Argument | ir.Type],
    passed: Callable[[ir.Builder, ir.Call], Sequence[ir.Operand]] | None = None,
    names: Sequence[str] = (),
) -> list[ir.Argument]:
    """Give `function` these arguments: its own in any order, and a type for each new one.

    `passed(builder, call)` gives a call's values for the new ones. Returns the new arguments.
    """
    old = function.arguments
    kept = [each for each in arguments if isinstance(each, ir.Argument)]
    if len(set(kept).intersection(old)) < len(kept):
        raise EditError(f"expected types, and arguments of {function.reference} once each")
    if used := next((each for each in old if each not in kept and each.is_used), None):
        raise EditError(f"cannot remove {used.reference}: '{used.users[0]}' still uses it")
    calls = _all_calls(function)
    if calls and passed is None and len(kept) < len(arguments):
        raise EditError(f"{function.reference} has calls, so `passed` is needed")
    origins = [each.index if isinstance(each, ir.Argument) else None for each in arguments]
    with descriptions_following(function, origins):
        ir.signatures.set_arguments(function, arguments)
        _tell_aliases(function)
        added = [each for each in function.arguments if each not in old]
        for argument, name in zip(added, names, strict=False):
            argument.name = name
    untrue = ["allocsize"] * (origins[: len(old)] != list(range(len(old))))  # it counts arguments
    adds_pointer = any(isinstance(each.type.scalar, ir.PointerType) for each in added)
    untrue += MEMORY_PROMISES if adds_pointer else ()
    function.attributes = function.attributes.without(*untrue)
    for call in calls:
        builder = ir.Builder.before(call.instruction)
        values = list(passed(builder, call) if passed else ())
        if len(values) != len(added):
            raise EditError(f"{len(values)} values for {len(added)} new arguments")
        given = list(zip(call.arguments, call.argument_attributes, strict=True))
        pairs = [(values.pop(0), ir.NO_ATTRIBUTES) if at is None else given[at] for at in origins]
        fitted = [
            _fitted(builder, value, argument.type)
            for (value, _), argument in zip(pairs, function.arguments, strict=True)
        ]
        rest = given[len(old) :]
        attributes = [each for _, each in (*pairs, *rest)]
        call.retarget(function, [*fitted, *(value for value, _ in rest)], attributes)
        call.attributes = call.attributes.without(*untrue)
        if adds_pointer and call.tail_marker == "tail":  # it may point to the caller's stack
            call.tail_marker = ""
    return added


def change_result(
    function: ir.Function,
    type_: ir.Type,
    returned: Callable[[ir.Builder, ir.Value | None], ir.Operand | None] | None = None,
    received: Callable[[ir.Builder, ir.Instruction], ir.Operand] | None = None,
) -> None:
    """`returned(builder, old)` gives the new value at each `ret`, and `received(builder, call)`
    the old one from each new call whose result is used.
    """
    calls = _all_calls(function)
    if received is None and (
        used := next((each for each in calls if each.instruction.is_used), None)
    ):
        raise EditError(f"the result of '{used.instruction}' is used, so `received` is needed")
    if returned is None and type_ != ir.VOID and not function.is_declaration:
        raise EditError(f"{function.reference} is to return {type_}, so `returned` is needed")
    ir.signatures.set_result(function, type_)
    _tell_aliases(function)
    function.attributes = function.attributes.without("allocsize", "allockind")
    for argument in function.arguments:
        if "returned" in argument.attributes:
            argument.attributes = argument.attributes.without("returned")
    for end in [each for each in function.instructions if each.opcode == "ret"]:
        builder = ir.Builder.before(end)
        value = returned(builder, next(iter(end.operands), None)) if returned else None
        if (value is None) != (type_ == ir.VOID):
            raise EditError(
                f"{function.reference} now returns {type_}, and `returned` gave {value}"
            )
        builder.ret(value)
        end.erase()
    for call in calls:
        old, name = call.instruction, call.instruction.name
        after = ir.Builder.before(old)
        if old.is_terminator and old.is_used:
            after = ir.Builder.at_start(old.block.split_edge(call.destinations[0]))
        new = ir.signatures.call_with_new_result(call, function)
        ir.Call(new).attributes = call.attributes.without("allocsize", "allockind")
        if received and old.is_used:
            old.replace_with(received(after, new))
        else:
            old.erase()
        if type_ != ir.VOID:
            new.name = name


def obstacle_to_change(function: ir.Function) -> ir.User | None:
    """A user that would go on calling `function` with its present type."""
    pending: list[ir.GlobalValue] = [function]
    while pending:
        target = pending.pop()
        for user in target.users:
            if isinstance(user, ir.GlobalAlias) and user.function and not user.is_replaceable:
                pending.append(user)
            elif not (_only_calls(user, target, function) or _only_lists(user)):
                return user
    must_match = function.instructions if function.may_contain("musttail") else ()
    calls = filter(None, map(ir.Call.of, must_match))
    return next((each.instruction for each in calls if each.tail_marker == "musttail"), None)


def _only_calls(user: ir.User, target: ir.GlobalValue, function: ir.Function) -> bool:
    call = ir.Call.of(user)
    if not call or call.target is not function or call.tail_marker == "musttail":
        return False
    given, wanted = call.function_type, function.function_type
    if (given.result, len(given.parameters)) != (wanted.result, len(wanted.parameters)):
        return False
    # With typed pointers, a call from another file may go through a cast.
    pairs = zip(given.parameters, wanted.parameters, strict=True)
    agree = all(
        a == b or (isinstance(a, ir.PointerType) and isinstance(b, ir.PointerType))
        for a, b in pairs
    )
    return agree and target not in ir.definitions_in(user.operands[1:])


def _only_lists(user: ir.User) -> bool:
    if isinstance(user, ir.GlobalValue) and ir.special_lists.is_special_list(user):
        return user.name not in (ir.special_lists.CONSTRUCTORS, ir.special_lists.DESTRUCTORS)
    return isinstance(user, ir.MDNode)


def _all_calls(function: ir.Function) -> list[ir.Call]:
    if user := obstacle_to_change(function):
        shown = user.reference if isinstance(user, ir.GlobalValue) else f"'{user}'"
        raise EditError(f"cannot change the type of {function.reference}: {shown} relies on it")
    return ir.calls_of(function)


def _tell_aliases(target: ir.GlobalValue) -> None:
    for user in target.users:
        if isinstance(user, ir.GlobalAlias):
            user.retarget(target)
            _tell_aliases(user)


def _fitted(builder: ir.Builder, value: ir.Operand, type_: ir.Type) -> ir.Value:
    if not isinstance(value, ir.Value):
        return ir.constant(type_, value)
    are_pointers = isinstance(type_, ir.PointerType) and isinstance(value.type, ir.PointerType)
    return builder.pointer_cast(value, type_) if are_pointers else value
