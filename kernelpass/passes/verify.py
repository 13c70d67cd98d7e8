"""`verify`: have LLVM check the module at this point of the pipeline."""

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report


class Verify(Pass):
    """Run LLVM's verifier; change nothing."""

    name = "verify"

    def run(self, module: ir.Module, report: Report) -> None:
        """Do nothing. The pipeline's runner verifies the module wherever this pass stands."""
