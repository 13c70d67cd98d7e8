"""Define and parse the command's flags. As with `opt`, every flag takes one dash or two."""

from __future__ import annotations

import argparse
import os

from kernelpass.files.dependencies import record_read, recording_reads
from kernelpass.formats import FORMATS, OPENCL, SPIRV_VERSIONS, TARGET_ENVIRONMENTS

_DESCRIPTION = """\
Rewrite LLVM IR, and get it back in the LLVM version that it came in (14 to 23).
By default, make each SPIR kernel take its buffers as i64 addresses.
Every flag takes one dash or two, and @FILE stands for the arguments in that file."""
_EXAMPLES = """\
examples:
  kernelpass in.ll -o out.ll
  clang -target spir64 -S -emit-llvm k.cl -o - | kernelpass -o out.ll
  kernelpass -passes='always-inline,physical-pointer-args<keep-arg-info>' in.ll
  kernelpass in.ll -o out.spv --emit=abi-json=out.json
  kernelpass a.ll b.ll c.ll --output-dir out -j 4
  kernelpass -load-pass-plugin my_pass.py -passes=my-pass -print-changed in.ll

exit status: 0 for success, 1 for bad input or a failed pass, 2 for a bad flag"""


def _job_count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"expected a number of processes, not '{text}'")
    return int(text)


def _path(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return text


def _emit_request(text: str) -> tuple[str, str]:
    """Parse `FORMAT[=FILE]`. The path is empty if there is no file."""
    kind, has_path, path = text.partition("=")
    if kind not in FORMATS:
        raise argparse.ArgumentTypeError(
            f"unknown format '{kind}': choose from {', '.join(FORMATS)}"
        )
    return kind, _path(path) if has_path else ""


def _names(text: str) -> list[str]:
    return text.split(",")


def _read_text(path: str) -> str:
    record_read(path)
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read '{path}': {error.strerror}") from None


def _names_in_file(path: str) -> list[str]:
    """Read one name from each line that is not blank."""
    lines = (line.strip() for line in _read_text(path).splitlines())
    return [line for line in lines if line]


def _expand_response_files(arguments: list[str], open_files: tuple[str, ...] = ()) -> list[str]:
    """Replace each `@file` before a `--` with the arguments in that file, recursively.

    As in `opt`, the argument stays if there is no such file. `open_files` are being expanded.
    """
    expanded: list[str] = []
    for argument in arguments:
        path = argument[1:]
        is_response_file = argument.startswith("@") and os.path.exists(path)
        if not is_response_file or "--" in expanded:
            expanded.append(argument)
            continue
        if path in open_files:
            raise argparse.ArgumentTypeError(f"'{argument}' includes itself")
        import shlex

        try:
            words = shlex.split(_read_text(path))
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"in '{path}': {str(error).lower()}") from None
        if any("\0" in word for word in words):
            raise argparse.ArgumentTypeError(f"'{path}' is not text")
        expanded += _expand_response_files(words, (*open_files, path))
    return expanded


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kernelpass",
        usage="%(prog)s [options] [INPUT ...]",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        # Without a fixed width, argparse imports shutil on every run to measure the terminal.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 28, 96),
        allow_abbrev=False,
        add_help=False,  # argparse's own --help ignores a failure to write the text.
    )
    parser.add_argument(
        "inputs",
        nargs="*",
        type=_path,
        metavar="INPUT",
        help="LLVM IR as text or bitcode; none or - is standard input",
    )
    parser.add_argument("-h", "--help", action="store_true", help="print this, and stop")
    parser.add_argument("--version", action="store_true", help="print the version, and stop")

    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        dest="output",
        type=_path,
        metavar="FILE",
        help="where to write; none or - is standard output",
    )
    add(
        "--output-dir",
        type=_path,
        metavar="DIR",
        help="write each input's output there, under its name",
    )
    add(
        "--emit",
        action="append",
        default=[],
        type=_emit_request,
        metavar="FORMAT[=FILE]",
        help=f"{', '.join(FORMATS)}; repeatable; the default follows the suffix of -o",
    )
    add(
        "--target-env",
        choices=TARGET_ENVIRONMENTS,
        default=OPENCL,
        help=f"the API that spirv, abi-json and c-header are for; default: {OPENCL}",
    )
    add(
        "--spirv-version",
        choices=SPIRV_VERSIONS,
        metavar="1.N",
        help="1.0 to 1.6; default: the triple's, or 1.4",
    )
    add(
        "--llvm-version",
        choices=[str(version) for version in range(14, 24)],
        metavar="N",
        help="write text for this LLVM, 14 to 23; default: the input's",
    )
    add("--embed-spirv", action="store_true", help="put the SPIR-V into the C header")
    add("--disable-output", action="store_true", help="write nothing")
    add("-S", action="store_true", help="write text whatever the suffix of -o")
    add(
        "-j",
        "--jobs",
        type=_job_count,
        default=1,
        metavar="N",
        help="work on N inputs at once; 0 for one on each core",
    )

    add = parser.add_argument_group("passes").add_argument
    add(
        "-p",
        "--passes",
        action="append",
        metavar="PIPELINE",
        help="such as 'a,b<flag;key=value>'; default physical-pointer-args",
    )
    add(
        "--load-pass-plugin",
        action="append",
        default=[],
        metavar="FILE.py",
        help="load the passes in a Python file",
    )
    for level in "0123":
        help_text = argparse.SUPPRESS
        if level == "2":  # One entry in the help covers all four flags.
            help_text = "-O0 to -O3 are the pipelines default<O0> to default<O3>"
        add(
            f"--O{level}",
            dest="passes",
            action="append_const",
            const=f"default<O{level}>",
            help=help_text,
        )
    add("--strip-debug", action="store_true", help="remove debug info before the passes")
    add(
        "--internalize-public-api-list",
        action="extend",
        default=[],
        dest="public_api",
        type=_names,
        metavar="NAME,...",
        help="what the pass internalize leaves visible",
    )
    add(
        "--internalize-public-api-file",
        action="extend",
        dest="public_api",
        type=_names_in_file,
        metavar="FILE",
        help="the same, a name a line",
    )
    add("--print-passes", action="store_true", help="list the passes and their parameters")
    add("--disable-verify", action="store_true", help="do not have LLVM verify the output")
    add("--verify-each", action="store_true", help="verify the input, and after every pass")

    add = parser.add_argument_group("watching, on standard error").add_argument
    for moment in ("before", "after"):
        add(
            f"--print-{moment}",
            action="extend",
            default=[],
            type=_names,
            metavar="PASS,...",
            help=f"print the module {moment} these passes",
        )
        add(f"--print-{moment}-all", action="store_true", help=f"print it {moment} every pass")
    add("--print-changed", action="store_true", help="print what each pass changed, as a diff")
    add("--time-passes", action="store_true", help="print how long each pass took")
    add("--stats", action="store_true", help="print what the passes counted")
    return parser


def parse_flags(argv: list[str]) -> argparse.Namespace:
    """Parse the flags. The result's `files_read` lists the files that they were read from."""
    with recording_reads() as files_read:
        flags = _parse(argv)
    flags.files_read = files_read
    return flags


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = build_parser()
    try:
        argv = _expand_response_files(argv)
    except argparse.ArgumentTypeError as error:
        parser.error(str(error))
    flags_end = argv.index("--") if "--" in argv else len(argv)
    normalized = [_normalize_dashes(argument) for argument in argv[:flags_end]]
    flags, unknown = parser.parse_known_intermixed_args(normalized)
    if unknown:
        as_typed = dict(zip(normalized, argv[:flags_end], strict=True))
        spellings = " ".join(as_typed[argument] for argument in unknown)
        parser.error(f"unrecognized arguments: {spellings}")
    flags.inputs += argv[flags_end + 1 :]
    return flags


def _normalize_dashes(argument: str) -> str:
    """Give a short flag one dash and a long flag two.

    Otherwise argparse could read `-print-x` as `-p` with the value `rint-x`.
    """
    if not argument.startswith("-") or argument == "-":
        return argument
    name, equals, value = argument.removeprefix("-").removeprefix("-").partition("=")
    if name == "print-changed":
        return "--print-changed"  # Each of opt's styles, such as `=quiet`, prints a diff here.
    is_short = len(name) == 1 or (name[:1] == "j" and name[1:].isdigit())
    dashes = "-" if is_short else "--"
    return f"{dashes}{name}{equals}{value}"
