"""The built-in functions that kernels call most, written straight into the caller's code.

Numba defines these in Python, and compiles each as a function of its own for every mix of argument types. The versions
here call the same code generators directly, so they give the same results.
"""

import operator
from collections.abc import Callable

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.core.typing.npydecl import parse_dtype, parse_shape
from numba.cpython.builtins import cast_int, do_minmax
from numba.extending import intrinsic
from numba.np.arrayobj import _empty_nd_impl, _parse_shape

# Numba calls a function that gives a call's signature and writes its code an intrinsic.
_Generator = Callable[[BaseContext, ir.IRBuilder, Signature, list[ir.Value]], ir.Value]
_Typed = tuple[Signature, _Generator]


def _chooser(is_better: Callable[[float, float], bool]) -> object:
    """`min` or `max` of several numbers."""

    def generate(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        numbers = cgutils.unpack_tuple(builder, args[0])
        return do_minmax(context, builder, signature.args[0].types, numbers, is_better)

    def choose(context: Context, *numbers: types.Type) -> _Typed:
        return context.unify_types(*numbers)(types.StarArgTuple.from_types(numbers)), generate

    return intrinsic(choose)


def _allocator(fills_with_zeros: bool) -> object:
    """`np.empty` or `np.zeros`."""

    def generate(context: BaseContext, builder: ir.IRBuilder, signature: Signature, args: list[ir.Value]) -> ir.Value:
        shape = _parse_shape(context, builder, signature.args[0], args[0])
        array = _empty_nd_impl(context, builder, signature.return_type, shape)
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
