"""Translating a kernel into LLVM's language in fewer instructions, each of which takes time to write and to optimise.

Numba calls this step lowering.
"""

import functools

from llvmlite import ir as llvm
from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import register_pass
from numba.core.datamodel import default_manager
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.core.typing import Signature

from fastseg.kernels.compiler.inference import remembering


class _ShortLower(Lower):
    """Takes a short way with the statements that kernels mostly consist of, and leaves the others to Numba."""

    def init(self) -> None:
        self._typing = remembering(self.context.typing_context)
        for block in self.blocks.values():
            block.body = [statement for statement in block.body if not self._releases_nothing(statement)]
        super().init()

    def incref(self, kind: types.Type, value: llvm.Value) -> None:
        if _holds_arrays(kind):
            super().incref(kind, value)

    def decref(self, kind: types.Type, value: llvm.Value) -> None:
        if _holds_arrays(kind):
            super().decref(kind, value)

    def alloca_lltype(self, name: str, lltype: llvm.Type, datamodel: object = None) -> llvm.Value:
        """Make room for a variable, without measuring it for a debugger."""
        return cgutils.alloca_once(self.builder, lltype, name=name)

    def lower_binop(self, resty: types.Type, expr: ir.Expr, op: object) -> llvm.Value:
        """Apply an operator such as `+`, without inferring its types once more."""
        inferred = self.fndesc.calltypes[expr]
        function = self._typing.resolve_value_type(op)
        signature = self._typing.resolve_function_type(function, inferred.args, {})
        operands = list(map(self._cast_var, (expr.lhs, expr.rhs), inferred.args))
        result = self.context.get_function(function, signature)(self.builder, operands)
        return self.context.cast(self.builder, result, inferred.return_type, resty)

    def lower_getitem(
        self, resty: types.Type, expr: ir.Expr, array: ir.Var, index: ir.Var, signature: Signature
    ) -> llvm.Value:
        if not self._is_plain_access(array, index):
            return super().lower_getitem(resty, expr, array, index, signature)
        dtype = self.typeof(array.name).dtype
        item = self.context.unpack_value(self.builder, dtype, self._address(array, index))
        return self.context.cast(self.builder, item, dtype, resty)

    def lower_setitem(self, array: ir.Var, index: ir.Var, value: ir.Var, signature: Signature) -> None:
        if not self._is_plain_access(array, index):
            super().lower_setitem(array, index, value, signature)
            return
        dtype = self.typeof(array.name).dtype
        self.context.pack_value(self.builder, dtype, self._cast_var(value, dtype), self._address(array, index))

    def _releases_nothing(self, statement: ir.Stmt) -> bool:
        return isinstance(statement, ir.Del) and not _holds_arrays(self.typeof(statement.value))

    def _is_plain_access(self, array: ir.Var, index: ir.Var) -> bool:
        """Whether `array[index]` is one item of a contiguous array, and needs no check of its bounds."""
        kind = self.typeof(array.name)
        is_contiguous = isinstance(kind, types.Array) and kind.layout == "C" and kind.aligned
        if not is_contiguous or self.context.enable_boundscheck:
            return False
        part_kinds = _parts_of(self.typeof(index.name))
        return len(part_kinds) == kind.ndim and all(isinstance(part, types.Integer) for part in part_kinds)

    def _address(self, array: ir.Var, index: ir.Var) -> llvm.Value:
        """Where `array[index]` lies. A negative index counts from the end."""
        builder = self.builder
        fields = self.loadvar(array.name)
        model = default_manager[self.typeof(array.name)]
        index_kind = self.typeof(index.name)
        parts = self.loadvar(index.name)
        offset = None
        for axis, kind in enumerate(_parts_of(index_kind)):
            part = builder.extract_value(parts, axis) if isinstance(index_kind, types.BaseTuple) else parts
            place = self.context.cast(builder, part, kind, types.intp)
            length = builder.extract_value(fields, [model.get_field_position("shape"), axis])
            if _may_be_negative(kind):
                is_negative = builder.icmp_signed("<", place, place.type(0))
                place = builder.select(is_negative, builder.add(place, length), place)
            offset = place if offset is None else builder.add(builder.mul(offset, length), place)
        return builder.gep(model.get(builder, fields, "data"), [offset])


@functools.cache
def _holds_arrays(kind: types.Type) -> bool:
    """Whether the references to a value of this type are counted. Those to a number or a range are not."""
    return default_manager[kind].contains_nrt_meminfo()


def _parts_of(index: types.Type) -> tuple[types.Type, ...]:
    return index.types if isinstance(index, types.BaseTuple) else (index,)


def _may_be_negative(kind: types.Integer) -> bool:
    return kind.literal_value < 0 if isinstance(kind, types.IntegerLiteral) else kind.signed


@register_pass(mutates_CFG=True, analysis_only=False)
class KernelLowering(NativeLowering):
    _name = "fastseg_lowering"
    lowering_class = _ShortLower
