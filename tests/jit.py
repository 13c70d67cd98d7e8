"""Run IR on this machine with llvmlite's JIT, whatever its target and LLVM version."""

import ctypes
import re
import weakref

import llvmlite.binding as llvm

from kernelpass.ir import CHANGES, OWN_VERSION, respell

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
llvm.initialize_native_asmparser()
llvm.load_library_permanently("libgcc_s.so.1")  # for division and conversions of `i128`

_RESPELLED = [each for each in CHANGES if each.respell and not each.is_read_by(OWN_VERSION)]
_NOT_FOR_THE_HOST = re.compile(
    r'target\s+(?:triple|datalayout)\s*=\s*"[^"]*"|\bspir_(?:kernel|func)\b'
)


class Jit:
    """`Jit(text).function("f", c_int, c_int)(1)`. Further texts are linked in.

    With `optimize`, LLVM's -O2 runs first, which brings out attributes and metadata that lie.
    """

    def __init__(self, *texts, optimize=False):
        machine = llvm.Target.from_default_triple().create_target_machine(opt=0, jit=True)
        context = llvm.create_context()
        module, *others = (self._load(text, context, machine) for text in texts)
        for other in others:
            module.link_in(other)
        module.verify()
        if optimize:
            builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2))
            builder.getModulePassManager().run(module, builder)
        self._engine = llvm.create_mcjit_compiler(module, machine)
        self._engine.finalize_object()
        # The cycle collector could otherwise dispose of the context before the engine.
        weakref.finalize(self, lambda engine, _: engine.close(), self._engine, context)

    @staticmethod
    def _load(text, context, machine):
        text = _NOT_FOR_THE_HOST.sub("", respell.respelled(text, _RESPELLED, OWN_VERSION))
        module = llvm.parse_assembly(text, context)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        return module

    def function(self, name, result, *parameters):
        address = self._engine.get_function_address(name)
        assert address, f"no function {name}"
        function = ctypes.CFUNCTYPE(result, *parameters)(address)
        function.keeps_alive = self
        return function

    def variable(self, name, type_):
        variable = type_.from_address(self._engine.get_global_value_address(name))
        variable.keeps_alive = self
        return variable
