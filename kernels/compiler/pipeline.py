"""Numba's compiler, without the work that kernels do not need. It more than halves the first run after an install.

Numba reads a function's bytecode, infers its types (`versions.py`, `inference.py`), translates it into LLVM's language
(`lowering.py`, with `ranges.py` and `references.py`), and has LLVM make machine code of that (`libraries.py`). A kernel
means just what it means to Numba's own compiler, but may have no inner function, comprehension or `with`. The classes
in this folder extend private ones of Numba's, which is where the inherited names come from.
"""

from numba.core import typed_passes, untyped_passes
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager

from fastseg.kernels.compiler.libraries import InnerLibrary, Library


class KernelCompiler(Compiler):
    """Compiles a kernel that Python calls."""

    library_class = Library

    def define_pipelines(self) -> list[PassManager]:
        # These import parts of Numba that a run with cached kernels does without.
        from fastseg.kernels.compiler.inference import remembering
        from fastseg.kernels.compiler.lowering import KernelLowering
        from fastseg.kernels.compiler.references import ShortCounting
        from fastseg.kernels.compiler.versions import JoinVariables, SplitVariables

        state = self.state
        state.typingctx = remembering(state.typingctx)
        # The target context is this kernel's own copy, so no other user of Numba is affected.
        state.targetctx.nrt = ShortCounting(state.targetctx, enabled=True)
        state.library = self.library_class(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()

        pipeline = PassManager("kernel")
        pipeline.add_pass(untyped_passes.TranslateByteCode)
        pipeline.add_pass(untyped_passes.FixupArgs)
        pipeline.add_pass(SplitVariables)
        pipeline.add_pass(typed_passes.NopythonTypeInference)
        pipeline.add_pass(JoinVariables)
        pipeline.add_pass(typed_passes.IRLegalization)  # This marks where each variable is released.
        pipeline.add_pass(KernelLowering)
        pipeline.add_pass(typed_passes.NoPythonBackend)
        pipeline.finalize()
        return [pipeline]


class InnerKernelCompiler(KernelCompiler):
    """Compiles a kernel that only other kernels call."""

    library_class = InnerLibrary

    def define_pipelines(self) -> list[PassManager]:
        # If this were an option of the kernel, Numba would compile its own functions for both its values.
        self.state.flags.no_cpython_wrapper = True
        return super().define_pipelines()
