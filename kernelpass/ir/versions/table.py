"""The table of versions. Rows apply in order, so a newer spelling stands before an older one.

A flag or attribute that only helps the optimizer is dropped. Anything else is respelled, edited or
refused. A name that only has to be refused needs no row, since `transforms/versions` has lists.
"""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from kernelpass.ir.syntax.lexer import (
    HEXADECIMAL_FLOAT,
    NAMED_FLOAT,
    SPACE_OR_COMMENT,
    STRING,
    WORD_END,
    WORD_START,
    keyword,
)
from kernelpass.ir.versions import respellings
from kernelpass.ir.versions.change import Change, Respelling

_LIST = rf"{SPACE_OR_COMMENT}\("
_FAST_MATH = rf"(?>{SPACE_OR_COMMENT}(?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc){WORD_END})"
_NO_EVEX512 = r'"target-features"="(?=[^"]*\+avx512f\b)(?![^"]*evex512)[^"]*+"'
_EXPRESSION_FLAGS = "nuw|nsw|exact|eq|ne|[suo](?:gt|ge|lt|le)|[uo](?:eq|ne)|ord|uno|true|false"
_DENORMAL_STRING = r'"denormal-fp-math(?:-f32)?"="[-a-z,]*"'

# Before LLVM 23, `module asm` has no list of properties, and takes exactly one string.
_ASSEMBLY_BLOCK = keyword(
    "module",
    rf'\s++asm(?:\s*+\((?:{STRING}|[^")])*+\)|(?=\s*+{STRING}\s*+"))((?:\s*+{STRING})++)',
)


def _to(template: str) -> Respelling:
    return lambda occurrence: occurrence.match.expand(template)


def _word(word: str, new: str, followed_by: str = WORD_END, **row: Any) -> Change:
    """Make a row that replaces a keyword with `new`."""
    return Change(word, keyword(word, followed_by), respell=_to(new), **row)


def _refused(description: str, hint: str, spelling: str, **row: Any) -> Change:
    """Make a row that refuses a new construct whose keywords every version knows."""
    return Change(hint, spelling, description=description, **row)


def _words(words: str, new: str, followed_by: str = WORD_END, **row: Any) -> list[Change]:
    return [_word(word, new, followed_by, **row) for word in words.split()]


def _with_list(word: str, respell: Respelling, followed_by: str = "", **row: Any) -> Change:
    """Make a row that replaces a keyword together with its list in parentheses."""
    spelling = keyword(word, _LIST + followed_by)
    return Change(word, spelling, respell=respell, takes_list=True, **row)


def _without_fields(kind: str, *fields: str, first: int) -> Change:
    """Make a row that drops fields of a debug node, so that llvmlite can verify the node."""
    spelling = rf'{kind}\((?=(?:{STRING}|[^"()])*?\b(?:{"|".join(fields)}):)'
    respell = partial(respellings.without_fields, fields)
    return Change(f"{kind}(", spelling, first, respell=respell, takes_list=True)


def _ignored_assumption(tag: str, first: int) -> Change:
    """Make a row that disables a bundle of `llvm.assume` whose size is not a literal."""
    spelling = rf'"{tag}"(?=\((?:[^()]|\([^()]*\))*?, *i\d+ +[%a-z])'
    return Change(f'"{tag}"', spelling, first, respell=_to('"ignore"'))


def _atomics(operations: str, first: int, **row: Any) -> list[Change]:
    """Make the rows that expand these operations of `atomicrmw`."""
    opening = rf"atomicrmw{SPACE_OR_COMMENT}(?:volatile{SPACE_OR_COMMENT})?"
    return [
        Change(name, rf"{opening}{name}\b", first, edit="atomics", **row)
        for name in operations.split()
    ]


def _expressions(opcodes: str, last: int) -> list[Change]:
    """Make the rows that turn these constant expressions into instructions."""
    opening = rf"\b(?>{SPACE_OR_COMMENT}(?:{_EXPRESSION_FLAGS})\b)*+{_LIST}"
    return [
        Change(
            opcode,
            keyword(opcode, opening),
            last=last,
            edit="expressions",
            for_verifier=respellings.poison,
            takes_list=True,
            shows_version=False,
        )
        for opcode in opcodes.split()
    ]


def _edited_if_needed(hint: str, spelling: str, first: int, edit: str, **row: Any) -> Change:
    """Make a row for a spelling that every version has. Its edit decides what must change."""
    return Change(hint, spelling, first, edit=edit, shows_version=False, **row)


_FLOAT = respellings.float_literal
_DROP = _to("")

BYTE_TYPES = (
    _word("bitcast", "inttoptr", r"(?= +(?:<\d+ x )?b\d[^\n]* to (?:<\d+ x )?ptr)", first=23),
    _word("bitcast", "ptrtoint", r"(?= +(?:<\d+ x )?ptr[^\n]* to (?:<\d+ x )?b\d)", first=23),
    _word("b", r"i\1", rf"([1-9]\d*+){WORD_END}", first=23),
)
_ADDED = (
    # 23
    Change("f0x", keyword("f0x", r"\w++"), 23, respell=_FLOAT, is_common=True),
    *(
        Change(
            hint,
            rf"{re.escape(hint[0])}(?<![-\w$.%@!#].){NAMED_FLOAT[4:]}",
            23,
            respell=_FLOAT,
            is_common=True,
        )
        for hint in "+-"
    ),
    Change("0x", f"{WORD_START}{HEXADECIMAL_FLOAT}", 23, respell=_FLOAT, shows_version=False),
    # Up to 22, a decimal is a double that its type must hold exactly. The first row is a quick
    # way to verify those that LLVM prints.
    Change(
        "e",
        r"\.(?:(?<= \d\.)|(?<= -\d\.))\d++e[-+]\d++",
        23,
        respell=_to(r"\g<0>"),
        for_verifier=lambda _: ".0",
        shows_version=False,
        is_common=True,
    ),
    Change(
        ".",
        rf"{WORD_START}(?<!\+)[-+]?\d++\.\d*+(?:[eE][-+]?\d++)?{WORD_END}",
        23,
        respell=_FLOAT,
        shows_version=False,
    ),
    *BYTE_TYPES,
    _with_list("denormal_fpenv", respellings.denormal_strings, first=23, is_common=True),
    _with_list("dead_on_return", _DROP, first=23, is_common=True),
    _with_list("prefalign", _DROP, first=23, is_common=True),
    _with_list("memory", respellings.memory, r"(?=[^)]*target_mem:)", first=23, is_common=True),
    *_words("noipa flatten nooutline", r'"kernelpass-\g<0>"', first=23),
    _word("sitofp", "sitofp", f"{_FAST_MATH}++", first=23, is_common=True),
    _word("uitofp", "uitofp", f"(?: nneg)?{_FAST_MATH}++(?: nneg)?", first=23, is_common=True),
    Change(
        '"uniform-work-group-size"',
        rf'"uniform-work-group-size"(?!{SPACE_OR_COMMENT}=)',
        23,
        respell=_to(r'\g<0>="true"'),
    ),
    _edited_if_needed(
        "retainedNodes:",
        keyword("retainedNodes", r": *!\d+"),
        23,
        "retained nodes",
        for_verifier=_to("retainedNodes: null"),
        is_common=True,
    ),
    Change(
        "asm",
        _ASSEMBLY_BLOCK,
        23,
        respell=respellings.assembly_lines,
        for_verifier=respellings.assembly_lines_in_place,
    ),
    _without_fields("!DIBasicType", "file", "line", "scope", first=23),
    _without_fields("!DIFixedPointType", "file", "line", "scope", first=23),
    _without_fields("!DICompileUnit", "dialect", first=23),
    _word("DW_LNAME_HIP", "DW_LNAME_C_plus_plus", first=23),
    _ignored_assumption("dereferenceable_or_null", first=23),
    *_atomics(
        "fmaximumnum fminimumnum",
        23,
        for_verifier=lambda occurrence: occurrence.match[0].removesuffix("num"),
    ),
    # 22
    _word("nocreateundeforpoison", "", first=22),
    _word("ptrtoaddr", "ptrtoint", first=22),
    _with_list("memory", respellings.memory, r"(?=[^)]*target_mem\d:)", first=22),
    Change(
        "llvm.lifetime.",
        rf"@llvm\.lifetime\.(?:start|end)[.\w]*{_LIST}(?={SPACE_OR_COMMENT}ptr)",
        22,
        respell=respellings.sized_lifetime,
    ),
    _edited_if_needed(
        "llvm.masked.", r"@llvm\.masked\.(?:load|store|gather|scatter)\b", 22, "masked accesses"
    ),
    _refused(
        "atomic access of a vector", "atomic", r"(?:load|store) atomic (?:volatile )?<\d", first=22
    ),
    Change(
        "non-leaf-no-reserve",
        r'"frame-pointer"="non-leaf-no-reserve"',
        22,
        respell=_to('"frame-pointer"="non-leaf"'),
    ),
    _word(
        "sourceLanguageName",
        r"language: DW_LANG_\1",
        r": *DW_LNAME_(C_plus_plus|C|ObjC|Rust|Swift|Julia)\b",
        first=22,
    ),
    _word(
        "sourceLanguageName",
        "language: DW_LANG_C",
        r": *DW_LNAME_(?!C\b|C_plus_plus\b|ObjC\b|Rust|Swift|Julia)\w+",
        first=22,
    ),
    Change(
        "+avx512f",
        _NO_EVEX512,
        22,
        respell=respellings.with_evex512,
        shows_version=False,
        is_reinterpreted=True,
    ),
    _edited_if_needed('"nvvm.grid_constant"', r'"nvvm\.grid_constant"', 22, "nvvm annotations"),
    Change('!{!"unknown",', r'!\{!"unknown",', 22, edit="unknown profiles", shows_version=False),
    # 21
    _word("dead_on_return", "", rf"{WORD_END}(?!{_LIST})", first=21),
    _with_list("memory", respellings.memory, r"(?=[^)]*errnomem:)", first=21),
    _word("DW_CC_LLVM_DeviceKernel", "DW_CC_LLVM_OpenCLKernel", first=21),
    _refused(
        "'alignstack' on a result",
        "alignstack",
        r"(?:call|declare|define) (?:\w+ )*alignstack\(",
        first=21,
    ),
    _ignored_assumption("dereferenceable", first=21),
    _edited_if_needed('"nvvm.', r'"nvvm\.\w+"=', 21, "nvvm annotations"),
    *_atomics("fmaximum fminimum", 21),
    # 20
    _with_list(
        "captures", lambda occurrence: "nocapture" if occurrence.items == ["none"] else "", first=20
    ),
    _with_list("nofpclass", _DROP, r"(?=[^)]*+\)[\w ]*+\{)", first=20),
    Change("nofpclass(", r"(\}[\w ]*?) nofpclass\([^)]*\)", 20, respell=_to(r"\1")),
    *_words("samesign noext nodivergencesource coro_elide_safe", "", first=20),
    *(_word(cast, cast, f"{_FAST_MATH}++", first=20) for cast in ("fpext", "fptrunc")),
    _word("call", "call", rf"{_FAST_MATH}++(?=[\w ()]*+\{{)", first=20),
    _word("phi", "phi", rf"{_FAST_MATH}++(?= \{{)", first=20),
    _word("select", "select", rf"{_FAST_MATH}++(?= i1 [^,]++, \{{)", first=20),
    Change("/*", r"/\*((?s:.*?))\*/", 20, respell=respellings.line_comments, shows_version=False),
    _refused("tuple of vectors", "riscv.vector.tuple", r'target\("riscv\.vector\.tuple"', first=20),
    *_atomics("usub_cond usub_sat", 20),
    # 19
    *(_with_list(word, _DROP, first=19) for word in ("range", "initializes", "inrange")),
    _word("uitofp", "uitofp", rf"{SPACE_OR_COMMENT}nneg\b", first=19),
    _word("trunc", "trunc", rf"(?>{SPACE_OR_COMMENT}n[us]w\b)++", first=19),
    _word(
        "getelementptr",
        r"getelementptr\1\2",
        rf"( inbounds)?(?>{SPACE_OR_COMMENT}nus?w\b)++( inbounds)?",
        first=19,
    ),
    Change("#dbg_", rf"#dbg_(\w+){_LIST}", 19, respell=respellings.debug_call, takes_list=True),
    Change('!"expected"', r'(!"branch_weights"), *!"expected"', 19, respell=_to(r"\1")),
    Change('"reserved"', r'"frame-pointer"="reserved"', 19, respell=_to('"frame-pointer"="all"')),
    Change("atomicrmw", r"atomicrmw (?:volatile )?f\w+ [^,\n]*, <\d", 19, edit="atomics"),
    Change(
        '"branch-target-enforcement"',
        rf'(?<!!)"branch-target-enforcement"(?!{SPACE_OR_COMMENT}=)',
        19,
        respell=_to(r'\g<0>="true"'),
    ),
    Change(
        "DW_TAG_template_alias",
        r"(!DIDerivedType\(tag: )DW_TAG_template_alias",
        19,
        respell=_to(r"\1DW_TAG_typedef"),
    ),
    Change(
        "!DISubrange(",
        r"!DISubrange\((?![^)]*(?:count|upperBound):)(?=\s*(\S))",
        19,
        respell=lambda occurrence: (
            "!DISubrange(count: -1" + ("" if occurrence.match[1] == ")" else ", ")
        ),
        shows_version=False,
    ),
    # 18
    *_words(
        "writable dead_on_unwind optdebug disjoint coro_only_destroy_when_complete", "", first=18
    ),
    _word("zext", "zext", rf"{SPACE_OR_COMMENT}nneg\b", first=18),
    _with_list("splat", respellings.splat, first=18),
    Change(
        "DW_TAG_variable",
        r"(!DIDerivedType\(tag: )DW_TAG_variable",
        18,
        respell=_to(r"\1DW_TAG_member"),
    ),
    _refused("array of scalable vectors", "<vscale", r"\[ *\d+ +x +<vscale\b", first=18),
    # 17
    _with_list("nofpclass", _DROP, first=17),
    Change(
        "!range",
        r"(= [\w ]*(?:load|call) [\w ]*<(?:vscale x )?\d+ x i\d+>[^\n]*?), !range !\d+",
        17,
        respell=_to(r"\1"),
    ),
    _refused("type aarch64.svcount", "aarch64.svcount", r'target\("aarch64\.svcount"', first=17),
    _edited_if_needed("!annotation", r"!annotation\b", 17, "annotations"),
    _edited_if_needed("<vscale", r"\{[^{}\n]*<vscale\b", 17, "scalable structs"),
    # 16
    _with_list("memory", respellings.memory, first=16),
    # Before LLVM 16, violating these attachments is undefined behaviour, and not only poison.
    *(
        Change(
            kind,
            rf", *{kind} !\d++(?![^\n]*!noundef)",
            16,
            respell=_DROP,
            shows_version=False,
            is_reinterpreted=True,
        )
        for kind in ("!range", "!nonnull", "!align")
    ),
    _refused("symbolic address space", 'addrspace("', r'addrspace\("', first=16),
    _refused(
        "available_externally alias",
        "available_externally",
        keyword("available_externally", r"(?: +[a-z_]+(?:\(\w+\))?)*? +alias\b"),
        first=16,
    ),
    _word("skipprofile", "noprofile", first=16),
    Change("target(", keyword("target", _LIST), 16, edit="handles"),
    Change("!DIAssignID", r", *!DIAssignID !\d+", 16, respell=_DROP),
    Change("!DIAssignID", r"!DIAssignID\(\)", 16, respell=_to("!{}")),
    Change('"separate_storage"', r'"separate_storage"(?=\()', 16, respell=_to('"ignore"')),
    *_atomics("uinc_wrap udec_wrap", 16),
    # 15
    Change("ptr", keyword("ptr"), 15, edit="typed pointers"),
    _refused(
        "'callbr' with a label constraint",
        "callbr",
        keyword("callbr", r'(?=[^\n]*[",]!i[",])'),
        first=15,
    ),
    _with_list("allockind", _DROP, first=15),
    _with_list("uwtable", _to("uwtable"), first=15),
    *_words("allocptr allocalign nosanitize_bounds", "", first=15),
    Change(
        "sanitize_",
        r", *(?:no_sanitize_(?:hw)?address|sanitize_address_dyninit)\b",
        15,
        respell=_DROP,
    ),
    _refused(
        "'sanitize_memtag' on a variable", "sanitize_memtag", r", *sanitize_memtag\b", first=15
    ),
    Change("xchg", r"atomicrmw (?:volatile )?xchg [^,\n]*, (?:ptr|[^,\n]*\*)", 15, edit="atomics"),
    Change(
        "!DIGlobalVariable(",
        r"!DIGlobalVariable\((?!name:)",
        15,
        respell=respellings.named_variable,
        takes_list=True,
        shows_version=False,
    ),
    *_atomics("fmax fmin", 15),
)

_DROPPED = (
    *_expressions("udiv sdiv urem srem fadd fsub fmul fdiv frem extractvalue insertvalue", 14),
    _refused(
        "'callbr' with a blockaddress",
        "callbr",
        keyword("callbr", r"(?=[^\n]*blockaddress)"),
        last=14,
    ),
    *_expressions("fneg", 15),
    *_expressions("select", 16),
    *_expressions("and or lshr ashr zext sext fptrunc fpext fptoui fptosi uitofp sitofp", 17),
    Change(
        "+avx512f",
        _NO_EVEX512,
        last=17,
        respell=respellings.with_evex512,
        shows_version=False,
        is_reinterpreted=True,
    ),
    *_expressions("icmp fcmp shl", 18),
    _word("inrange", "", rf"{WORD_END}(?!{_LIST})", last=18),
    _word("x86_mmx", "<1 x i64>", last=19),
    *_expressions("mul", 20),
    _word("DW_CC_LLVM_OpenCLKernel", "DW_CC_LLVM_DeviceKernel", last=20, is_common=True),
    *(
        Change(
            call,
            keyword(
                call,
                rf"(\b{_FAST_MATH}*+{SPACE_OR_COMMENT})(?:(?:spir|amdgpu|ptx)_kernel|cc{SPACE_OR_COMMENT}76){WORD_END}",
            ),
            last=20,
            edit="kernel calls",
            for_verifier=_to(rf"{call}\1"),
            shows_version=False,
        )
        for call in ("call", "invoke")
    ),
    Change('"kernelpass-', r'"kernelpass-(noipa|flatten|nooutline)"', last=22, respell=_to(r"\1")),
    # LLVM 23 parses these string attributes, but ignores them.
    Change(
        '"denormal-fp-math',
        rf"{_DENORMAL_STRING}(?:[^\n}}]*{_DENORMAL_STRING})?",
        last=22,
        respell=respellings.denormal_attribute,
    ),
    Change(
        '"uniform-work-group-size"=',
        r'("uniform-work-group-size")="(?:(true)|false)"',
        last=22,
        respell=lambda occurrence: occurrence.match[1] if occurrence.match[2] else "",
    ),
    Change(
        "!DICompileUnit", r"!DICompileUnit\b", last=22, edit="retained nodes", shows_version=False
    ),
)

CHANGES = (*_ADDED, *_DROPPED)

# Later versions still read these spellings. Each comes with the last version that writes it.
LAST_WRITTEN = (
    (15, keyword("argmemonly")),
    (18, r"@llvm\.dbg\."),
    (20, keyword("nocapture")),
    (21, rf"@llvm\.lifetime\.start[.\w]*{_LIST}{SPACE_OR_COMMENT}i64"),
)
