"""Run rewritten C in the JIT, with Python in the place of the pipeline, the stage and the runtime."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_void_p

import kernelpass
from tests.halide.structs import C_STRUCTS, Box, New, passed
from tests.jit import Jit
from tests.support import clang

PRELUDE = (
    C_STRUCTS
    + """
int (*hook)(void *, void *);
void (*error_hook)(void *, const char *);
void *(*malloc_hook)(size_t);
void (*free_hook)(void *);
void halide_error(void *context, const char *message) { error_hook(context, message); }
void *counted_malloc(size_t size) { return malloc_hook(size); }
void counted_free(void *memory) { free_hook(memory); }
"""
)


def compile_c(source, version=22, *flags):
    return clang(
        version, source, "-ffreestanding", "-fno-discard-value-names", *flags, language="c"
    )


class Rig:
    """`boxes` holds what is allocated and not yet freed; `errors`, what halide_error was told."""

    def __init__(self, text, *others, optimize=False):
        module = kernelpass.parse(text)
        self.errors, self.contexts, self.boxes = [], [], {}
        self.mallocs_left, self.released = 100, []
        self._callbacks, self._faults = [], []
        for name in ("malloc", "free"):
            if function := module.get_function(name):
                function.replace_uses_with(
                    module.declare(f"counted_{name}", function.function_type)
                )
        self._jit = Jit(str(module), *others, optimize=optimize)
        self._set("error_hook", self._report, None, c_void_p, c_char_p)
        self._set("malloc_hook", self._malloc, c_void_p, c_size_t)
        self._set("free_hook", self.free, None, c_void_p)

    def on_hook(self, struct, function):
        """`function` gets the two structs that the C code passes to `hook`."""
        pointer = POINTER(struct)
        self._set("hook", lambda a, b: function(a[0], b[0]) or 0, c_int, pointer, pointer)

    def call(self, name, *arguments):
        function = self._jit.function(name, c_int)
        function.argtypes = None
        result = function(*passed(arguments))
        if self._faults:
            raise self._faults[0]
        return result

    def box(self, device, interface):
        box = Box(device, interface)
        self.boxes[ctypes.addressof(box)] = box
        return ctypes.addressof(box)

    def interface(self):
        """A device interface whose `device_free` adds the context and the handle to `released`."""

        def device_free(context, buffer):
            self.released.append((context, buffer[0].device))
            return 0

        callback = CFUNCTYPE(c_int, c_void_p, POINTER(New))(device_free)
        table = (c_void_p * 2)(None, ctypes.cast(callback, c_void_p))
        self._callbacks += [callback, table]
        return ctypes.addressof(table)

    def free(self, address):
        del self.boxes[address]

    def _malloc(self, size):
        assert size == ctypes.sizeof(Box)
        self.mallocs_left -= 1
        return self.box(0xBAD, 0xBAD) if self.mallocs_left >= 0 else None

    def _report(self, context, message):
        self.contexts.append(context)
        self.errors.append(message.decode())

    def _set(self, name, function, *types):
        def guarded(*arguments):
            try:
                return function(*arguments)
            except Exception as error:  # ctypes would only print it
                self._faults.append(error)
                return 0

        self._callbacks.append(CFUNCTYPE(*types)(guarded))
        self._jit.variable(name, c_void_p).value = ctypes.cast(self._callbacks[-1], c_void_p).value
