"""The built-in functions that kernels call most, written straight into the caller's code.

Numba defines these in Python, and compiles each as a function of its own for every mix of argument types. The versions
here give the same results without that.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.cpu import CPUContext
from numba.core.typing import Context, Signature
from numba.core.typing.npydecl import parse_dtype, parse_shape
from numba.cpython.builtins import cast_int, do_minmax
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

# Numba calls a function that gives a call's signature and writes its code an intrinsic.
_Generator = Callable[[CPUContext, ir.IRBuilder, Signature, list[ir.Value]], ir.Value]
_Typed = tuple[Signature, _Generator]


def _chooser(is_better: Callable[[float, float], bool]) -> object:
    """`min` or `max` of several numbers."""

    def generate(context: CPUContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        numbers = cgutils.unpack_tuple(builder, args[0])
        return do_minmax(context, builder, signature.args[0].types, numbers, is_better)

    def choose(context: Context, *numbers: types.Type) -> _Typed:
        return context.unify_types(*numbers)(types.StarArgTuple.from_types(numbers)), generate

    return intrinsic(choose)


def _lengths(context: CPUContext, builder: ir.IRBuilder, kind: types.Type, shape: ir.Value) -> list[ir.Value]:
    """The length along each axis of a shape, which is one number or a tuple."""
    is_tuple = isinstance(kind, types.BaseTuple)
    parts = zip(cgutils.unpack_tuple(builder, shape), kind, strict=True) if is_tuple else [(shape, kind)]
    lengths = [context.cast(builder, part, part_kind, types.intp) for part, part_kind in parts]
    for length in lengths:
        with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, length)):
            context.call_conv.return_user_exc(builder, ValueError, ("negative dimensions not allowed",))
    return lengths


def _new_array(context: CPUContext, builder: ir.IRBuilder, kind: types.Array, shape: list[ir.Value]) -> Any:
    """Allocate an array, and return Numba's handle on its fields."""
    item_type = context.get_data_type(kind.dtype)
    item_bytes = context.get_constant(types.intp, context.get_abi_sizeof(item_type))
    n_bytes = item_bytes
    strides: list[ir.Value] = []
    for length in reversed(shape):
        strides.insert(0, n_bytes)
        n_bytes = builder.mul(n_bytes, length)
    memory = context.nrt.meminfo_alloc_aligned(builder, n_bytes, context.get_preferred_array_alignment(kind.dtype))
    data = builder.bitcast(context.nrt.meminfo_data(builder, memory), item_type.as_pointer())
    array = context.make_array(kind)(context, builder)
    return populate_array(array, data, shape, strides, item_bytes, memory)


def _allocator(fills_with_zeros: bool) -> object:
    """`np.empty` or `np.zeros`."""

    def generate(context: CPUContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        shape = _lengths(context, builder, signature.args[0], args[0])
        array = _new_array(context, builder, signature.return_type, shape)
        if fills_with_zeros:
            cgutils.memset(builder, array.data, builder.mul(array.itemsize, array.nitems), 0)
        return array._getvalue()

    def allocate(context: Context, shape: types.Type, dtype: types.Type = types.float64) -> _Typed:
        array = types.Array(parse_dtype(dtype) or types.float64, parse_shape(shape), "C")
        return array(shape, dtype), generate

    return intrinsic(allocate)


# Each of these takes the place of the function that is its key.
REPLACEMENTS: dict[object, object] = {
    int: cast_int,
    min: _chooser(operator.lt),
    max: _chooser(operator.gt),
    np.empty: _allocator(fills_with_zeros=False),
    np.zeros: _allocator(fills_with_zeros=True),
}
