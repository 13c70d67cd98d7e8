"""Change the arguments or the result of a function, together with its calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass.errors import EditError
from kernelpass.ir import (
    NO_ATTRIBUTES,
    VOID,
    Argument,
    Builder,
    Call,
    Function,
    GlobalAlias,
    GlobalValue,
    Instruction,
    MDNode,
    Operand,
    PointerType,
    Type,
    User,
    Value,
    calls_of,
    constant,
    definitions_in,
    signatures,
    special_lists,
)
from kernelpass.transforms.argument_records import descriptions_following

MEMORY_PROMISES = (
    *("memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly"),
    *("inaccessiblemem_or_argmemonly", "speculatable"),
)


def change_arguments(
    function: Function,
    arguments: Sequence[Argument | Type],
    passed: Callable[[Builder, Call], Sequence[Operand]] | None = None,
    names: Sequence[str] = (),
) -> list[Argument]:
    """Give `function` these arguments: its own in any order, and a type for each new one.

    `passed(builder, call)` gives a call's values for the new ones. Returns the new arguments.
    """
    old = function.arguments
    kept = [each for each in arguments if isinstance(each, Argument)]
    if len(set(kept).intersection(old)) < len(kept):
        raise EditError(f"expected types, and arguments of {function.reference} once each")
    if used := next((each for each in old if each not in kept and each.is_used), None):
        raise EditError(f"cannot remove {used.reference}: '{used.users[0]}' still uses it")
    calls = _all_calls(function)
    if calls and passed is None and len(kept) < len(arguments):
        raise EditError(f"{function.reference} has calls, so `passed` is needed")
    origins = [each.index if isinstance(each, Argument) else None for each in arguments]
    with descriptions_following(function, origins):
        signatures.set_arguments(function, arguments)
        _tell_aliases(function)
        added = [each for each in function.arguments if each not in old]
        for argument, name in zip(added, names, strict=False):
            argument.name = name
    untrue = ["allocsize"] * (origins[: len(old)] != list(range(len(old))))  # it counts arguments
    adds_pointer = any(isinstance(each.type.scalar, PointerType) for each in added)
    untrue += MEMORY_PROMISES if adds_pointer else ()
    function.attributes = function.attributes.without(*untrue)
    for call in calls:
        builder = Builder.before(call.instruction)
        values = list(passed(builder, call) if passed else ())
        if len(values) != len(added):
            raise EditError(f"{len(values)} values for {len(added)} new arguments")
        given = list(zip(call.arguments, call.argument_attributes, strict=True))
        pairs = [(values.pop(0), NO_ATTRIBUTES) if at is None else given[at] for at in origins]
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
    function: Function,
    type_: Type,
    returned: Callable[[Builder, Value | None], Operand | None] | None = None,
    received: Callable[[Builder, Instruction], Operand] | None = None,
) -> None:
    """`returned(builder, old)` gives the new value at each `ret`, and `received(builder, call)`
    the old one from each new call whose result is used.
    """
    calls = _all_calls(function)
    if received is None and (
        used := next((each for each in calls if each.instruction.is_used), None)
    ):
        raise EditError(f"the result of '{used.instruction}' is used, so `received` is needed")
    if returned is None and type_ != VOID and not function.is_declaration:
        raise EditError(f"{function.reference} is to return {type_}, so `returned` is needed")
    signatures.set_result(function, type_)
    _tell_aliases(function)
    function.attributes = function.attributes.without("allocsize", "allockind")
    for argument in function.arguments:
        if "returned" in argument.attributes:
            argument.attributes = argument.attributes.without("returned")
    for end in [each for each in function.instructions if each.opcode == "ret"]:
        builder = Builder.before(end)
        value = returned(builder, next(iter(end.operands), None)) if returned else None
        if (value is None) != (type_ == VOID):
            raise EditError(
                f"{function.reference} now returns {type_}, and `returned` gave {value}"
            )
        builder.ret(value)
        end.erase()
    for call in calls:
        old, name = call.instruction, call.instruction.name
        after = Builder.before(old)
        if old.is_terminator and old.is_used:
            after = Builder.at_start(old.block.split_edge(call.destinations[0]))
        new = signatures.call_with_new_result(call, function)
        Call(new).attributes = call.attributes.without("allocsize", "allockind")
        if received and old.is_used:
            old.replace_with(received(after, new))
        else:
            old.erase()
        if type_ != VOID:
            new.name = name


def obstacle_to_change(function: Function) -> User | None:
    """A user that would go on calling `function` with its present type."""
    pending: list[GlobalValue] = [function]
    while pending:
        target = pending.pop()
        for user in target.users:
            if isinstance(user, GlobalAlias) and user.function and not user.is_replaceable:
                pending.append(user)
            elif not (_only_calls(user, target, function) or _only_lists(user)):
                return user
    must_match = function.instructions if function.may_contain("musttail") else ()
    calls = filter(None, map(Call.of, must_match))
    return next((each.instruction for each in calls if each.tail_marker == "musttail"), None)


def _only_calls(user: User, target: GlobalValue, function: Function) -> bool:
    call = Call.of(user)
    if not call or call.target is not function or call.tail_marker == "musttail":
        return False
    given, wanted = call.function_type, function.function_type
    if (given.result, len(given.parameters)) != (wanted.result, len(wanted.parameters)):
        return False
    # With typed pointers, a call from another file may go through a cast.
    pairs = zip(given.parameters, wanted.parameters, strict=True)
    agree = all(
        a == b or (isinstance(a, PointerType) and isinstance(b, PointerType)) for a, b in pairs
    )
    return agree and target not in definitions_in(user.operands[1:])


def _only_lists(user: User) -> bool:
    if isinstance(user, GlobalValue) and special_lists.is_special_list(user):
        return user.name not in (special_lists.CONSTRUCTORS, special_lists.DESTRUCTORS)
    return isinstance(user, MDNode)


def _all_calls(function: Function) -> list[Call]:
    if user := obstacle_to_change(function):
        shown = user.reference if isinstance(user, GlobalValue) else f"'{user}'"
        raise EditError(f"cannot change the type of {function.reference}: {shown} relies on it")
    return calls_of(function)


def _tell_aliases(target: GlobalValue) -> None:
    for user in target.users:
        if isinstance(user, GlobalAlias):
            user.retarget(target)
            _tell_aliases(user)


def _fitted(builder: Builder, value: Operand, type_: Type) -> Value:
    if not isinstance(value, Value):
        return constant(type_, value)
    are_pointers = isinstance(type_, PointerType) and isinstance(value.type, PointerType)
    return builder.pointer_cast(value, type_) if are_pointers else value
