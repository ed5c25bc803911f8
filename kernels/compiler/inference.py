"""Finding the types of a kernel's operators and calls, once for each mix of argument types.

Numba tries every definition of `+` or of `[]` wherever one is used, and again in each round of its inference.
"""

import functools
from collections.abc import Hashable, Mapping, Sequence

from numba.core import types
from numba.core.typing import Context, Signature

from fastseg.kernels.compiler.intrinsics import REPLACEMENTS


class _RememberingContext:
    """Passes each question on to Numba's typing context, and remembers the answers that are slow to find."""

    def __init__(self, context: Context) -> None:
        context.refresh()  # This makes our intrinsics known to it.
        self._context = context
        self._type_of_function = functools.cache(context.resolve_value_type)
        self._signature_of_call = functools.cache(functools.partial(context.resolve_function_type, kws={}))
        self.resolve_setitem = functools.cache(context.resolve_setitem)

    def __getattr__(self, name: str) -> object:
        return getattr(self._context, name)

    def resolve_value_type(self, value: object) -> types.Type:
        if callable(value):
            return self._type_of_function(REPLACEMENTS.get(value, value))
        return self._context.resolve_value_type(value)

    def resolve_getattr(self, owner: types.Type, name: str) -> types.Type | None:
        if isinstance(owner, types.Module):
            return self.resolve_value_type(getattr(owner.pymod, name))
        return self._context.resolve_getattr(owner, name)

    def resolve_function_type(
        self, function: Hashable, args: Sequence[types.Type], keywords: Mapping[str, types.Type]
    ) -> Signature | None:
        """Numba gives each constant a type of its own, a literal. Only an index into a mixed tuple needs that.

        Elsewhere the plain type is used, so that a kernel is not compiled anew for each constant that it is given.
        """
        takes_tuple = bool(args) and isinstance(args[0], types.Tuple)
        is_numbas_own_step = isinstance(function, str)
        if keywords or takes_tuple or is_numbas_own_step:
            return self._context.resolve_function_type(function, args, keywords)
        return self._signature_of_call(function, tuple(map(types.unliteral, args)))


@functools.cache
def remembering(context: Context) -> _RememberingContext:
    """The stand-in for a typing context that all kernels share."""
    return _RememberingContext(context)
