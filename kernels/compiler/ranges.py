"""The code of `for … in range(…)`, in a fifth of the instructions that Numba writes for it.

Numba first works out how many steps a loop takes, with a division and several branches. Comparing each number with the
end of the range needs neither.
"""

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.cpu import CPUContext

# The fields of a range, as Numba lays them out. An iterator has the address of its next number in place of the start.
_START, _STOP, _STEP = range(3)
_NEXT = _START


def new_range(context: CPUContext, builder: ir.IRBuilder, numbers: list[ir.Value]) -> ir.Value:
    """The range of one, two or three numbers."""
    constant = numbers[0].type
    if len(numbers) == 1:
        numbers = [constant(0), *numbers]
    if len(numbers) == _STEP:
        return cgutils.make_anonymous_struct(builder, [*numbers, constant(1)])
    with cgutils.if_unlikely(builder, builder.icmp_signed("==", numbers[_STEP], constant(0))):
        context.call_conv.return_user_exc(builder, ValueError, ("range() arg 3 must not be zero",))
    return cgutils.make_anonymous_struct(builder, numbers)


def new_iterator(context: CPUContext, builder: ir.IRBuilder, kind: types.Type, span: ir.Value) -> ir.Value:
    """An iterator of the type `kind` over a range."""
    start = builder.extract_value(span, _START)
    address = cgutils.alloca_once_value(builder, start)
    fields = [address, builder.extract_value(span, _STOP), builder.extract_value(span, _STEP)]
    return cgutils.make_anonymous_struct(builder, fields, context.get_value_type(kind))


def advance(builder: ir.IRBuilder, iterator: ir.Value) -> ir.Value:
    """Move an iterator on, and return a pair: its number, and whether that is still within the range."""
    address = builder.extract_value(iterator, _NEXT)
    stop = builder.extract_value(iterator, _STOP)
    step = builder.extract_value(iterator, _STEP)
    number = builder.load(address)
    builder.store(builder.add(number, step, flags=["nsw"]), address)
    rises = builder.icmp_signed(">", step, step.type(0))
    is_within = builder.select(rises, builder.icmp_signed("<", number, stop), builder.icmp_signed(">", number, stop))
    return cgutils.make_anonymous_struct(builder, [number, is_within])


def no_unrolling_hint(module: ir.Module) -> ir.MDValue:
    """Metadata that tells LLVM to unroll a loop only if its length is a constant.

    Copying the bodies of the other loops took a tenth of the first run, and made no kernel faster.
    """
    option = module.add_metadata(["llvm.loop.unroll.runtime.disable"])
    hint = ir.MDValue(module, [], name=str(len(module.metadata)))
    hint.operands = (hint, option)  # LLVM wants a loop's metadata to open with itself.
    return hint
