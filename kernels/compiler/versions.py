"""Giving each assignment to a variable a version of its own while types are inferred, so that its type may change.

Compilers call this form SSA, and a place where versions meet a phi. Numba's own two steps each end by working out
where every variable lives, which only the last step before lowering needs.
"""

from numba.core.compiler import StateDict
from numba.core.compiler_machinery import register_pass
from numba.core.ir_utils import build_definitions
from numba.core.ssa import reconstruct_ssa
from numba.core.typed_passes import PreLowerStripPhis
from numba.core.untyped_passes import ReconstructSSA


@register_pass(mutates_CFG=True, analysis_only=False)
class SplitVariables(ReconstructSSA):
    _name = "fastseg_split_variables"

    def run_pass(self, state: StateDict) -> bool:
        state.func_ir = reconstruct_ssa(state.func_ir)
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class JoinVariables(PreLowerStripPhis):
    _name = "fastseg_join_variables"

    def run_pass(self, state: StateDict) -> bool:
        state.func_ir = self._strip_phi_nodes(state.func_ir)
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True
