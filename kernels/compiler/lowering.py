"""Translating a kernel into LLVM's language in fewer instructions, each of which takes time to write and to optimise.

Numba calls this step lowering.
"""

import operator

from llvmlite import ir as llvm
from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import register_pass
from numba.core.datamodel import default_manager
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.core.typing import Signature

from fastseg.kernels.compiler.inference import remembering
from fastseg.kernels.compiler.ranges import advance, new_iterator, new_range, no_unrolling_hint
from fastseg.kernels.compiler.references import holds_arrays

# Each turn of a loop gives a pair: the next item, and whether there was one.
_PARTS_OF_PAIR = ("pair_first", "pair_second")
_STEPS_OF_LOOP = ("getiter", "iternext", *_PARTS_OF_PAIR)


class _ShortLower(Lower):
    """Takes a short way with the statements that kernels mostly consist of, and leaves the others to Numba."""

    def init(self) -> None:
        self._typing = remembering(self.context.typing_context)
        self._loop_hint = no_unrolling_hint(self.module)
        for block in self.blocks.values():
            block.body = [statement for statement in block.body if not self._releases_nothing(statement)]
        super().init()

    def lower_block(self, block: ir.Block) -> None:
        """Write a block of statements. The jump at its end may close a loop, so it carries our hint for loops."""
        super().lower_block(block)
        self.builder.block.terminator.set_metadata("llvm.loop", self._loop_hint)

    def storevar(self, value: llvm.Value, name: str, argidx: int | None = None) -> None:
        """Assign to a variable. A number takes the place of the old one, which need not be read to be released."""
        kind = self.typeof(name)
        if holds_arrays(kind) or name in self._singly_assigned_vars:
            super().storevar(value, name, argidx)
            return
        self._alloca_var(name, kind)
        self.builder.store(value, self.getvar(name))

    def alloca_lltype(self, name: str, lltype: llvm.Type, datamodel: object = None) -> llvm.Value:
        """Make room for a variable, without measuring it for a debugger."""
        return cgutils.alloca_once(self.builder, lltype, name=name)

    def lower_expr(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        """Write the steps of a loop over a range in the short way."""
        if expr.op not in _STEPS_OF_LOOP:
            return super().lower_expr(resty, expr)
        kind = self.typeof(expr.value.name)
        if expr.op == "getiter" and isinstance(kind, types.RangeType):
            return new_iterator(self.context, self.builder, resty, self.loadvar(expr.value.name))
        if expr.op == "iternext" and isinstance(kind, types.RangeIteratorType):
            return advance(self.builder, self.loadvar(expr.value.name))
        if expr.op in _PARTS_OF_PAIR and not holds_arrays(kind):
            return self.builder.extract_value(self.loadvar(expr.value.name), _PARTS_OF_PAIR.index(expr.op))
        return super().lower_expr(resty, expr)

    def lower_call(self, resty: types.Type, expr: ir.Expr) -> llvm.Value:
        function = self.typeof(expr.func.name)
        if getattr(function, "typing_key", None) is not range or expr.vararg:
            return super().lower_call(resty, expr)
        numbers = list(map(self._cast_var, expr.args, self.fndesc.calltypes[expr].args))
        return new_range(self.context, self.builder, numbers)

    def lower_binop(self, resty: types.Type, expr: ir.Expr, op: object) -> llvm.Value:
        """Apply an operator such as `+`, without inferring its types once more."""
        if op is operator.contains and isinstance(self.typeof(expr.lhs.name), types.BaseTuple):
            return self._is_among(expr.rhs, expr.lhs)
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

    def _is_among(self, item: ir.Var, choices: ir.Var) -> llvm.Value:
        """`item in choices` for a tuple, for which Numba would compile a function with a loop."""
        item_kind = types.unliteral(self.typeof(item.name))
        value = self._cast_var(item, item_kind)
        is_found = cgutils.false_bit
        for index, choice_kind in enumerate(self.typeof(choices.name)):
            choice = self.builder.extract_value(self.loadvar(choices.name), index)
            kinds = [item_kind, types.unliteral(choice_kind)]
            is_equal = self.context.generic_compare(self.builder, operator.eq, kinds, [value, choice])
            is_found = self.builder.or_(is_found, is_equal)
        return is_found

    def _releases_nothing(self, statement: ir.Stmt) -> bool:
        return isinstance(statement, ir.Del) and not holds_arrays(self.typeof(statement.value))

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


def _parts_of(index: types.Type) -> tuple[types.Type, ...]:
    return index.types if isinstance(index, types.BaseTuple) else (index,)


def _may_be_negative(kind: types.Integer) -> bool:
    return kind.literal_value < 0 if isinstance(kind, types.IntegerLiteral) else kind.signed


@register_pass(mutates_CFG=True, analysis_only=False)
class KernelLowering(NativeLowering):
    _name = "fastseg_lowering"
    lowering_class = _ShortLower
