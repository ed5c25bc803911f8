"""Optimising each kernel only once.

Numba keeps a function's code in what it calls a library. It optimises each function there, then the library as a whole,
and then makes machine code. It does all that for a function that only other kernels call, and again inside each caller.
"""

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core.codegen import JITCodeLibrary

# Numba's name for the module with the function that unpacks Python's arguments and calls the kernel.
_WRAPPER = "wrapper"


class Library(JITCodeLibrary):
    """The code of a kernel that Python calls. It is optimised in full only once, together with all that it calls."""

    def add_ir_module(self, ir_module: ir.Module) -> None:
        if ir_module.name == _WRAPPER:
            # The wrapper is long and has no loop, so optimising it would gain nothing.
            for function in ir_module.functions:
                if not function.is_declaration:
                    function.attributes.add("noinline")
                    function.attributes.add("optnone")
        super().add_ir_module(ir_module)

    def _optimize_functions(self, ll_module: llvm.ModuleRef) -> None:
        """Tidy the code just enough for Numba to see which of its reference counts cancel out."""
        ll_module.data_layout = self.codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()  # This moves variables from memory into registers.
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_refprune_pass()
        passes.run(ll_module, self.codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        passes, builder = self.codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class InnerLibrary(Library):
    """The code of an inner kernel. Each caller takes a copy, so it needs no optimising or machine code of its own."""

    def _optimize_final_module(self) -> None:
        # With this linkage, LLVM drops a function from a module in which nothing calls it.
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = llvm.Linkage.linkonce_odr
        self._shared_module = self._final_module.clone()  # Callers copy from this one.
        passes = llvm.create_new_module_pass_manager()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(self._final_module, self.codegen._pass_builder())
