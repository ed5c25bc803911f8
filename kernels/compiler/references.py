"""Counting the references to arrays in few instructions.

To find the counter of an array, Numba writes code that takes out every field of it, and of all the tuples around it.
That was nearly a third of all the code of a kernel.
"""

import functools

from llvmlite import ir
from numba.core import types
from numba.core.datamodel import default_manager
from numba.core.runtime.context import NRTContext

# Numba calls the record that holds the counter a meminfo.
_MEMINFO = "meminfo"


class ShortCounting(NRTContext):
    def get_meminfos(self, builder: ir.IRBuilder, ty: types.Type, val: ir.Value) -> list[tuple[types.Type, ir.Value]]:
        """The counter of each array within the value `val`, whose type is `ty`."""
        if not holds_arrays(ty):
            return []
        if type(ty) is types.Array:
            return [(ty, builder.extract_value(val, default_manager[ty].get_field_position(_MEMINFO)))]
        if not isinstance(ty, types.BaseTuple):
            return super().get_meminfos(builder, ty, val)
        counters = []
        for index, member in enumerate(ty):
            if holds_arrays(member):
                counters += self.get_meminfos(builder, member, builder.extract_value(val, index))
        return counters


@functools.cache
def holds_arrays(kind: types.Type) -> bool:
    """Whether the references to a value of this type are counted. Those to a number or a range are not."""
    return default_manager[kind].contains_nrt_meminfo()
