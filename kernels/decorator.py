"""The one place that says how kernels are compiled.

A kernel file must import from another only as `from fastseg.kernels.NAME import ...`. The cache looks for that form to
learn which files a kernel depends on.
"""

import functools
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import Compiler
from numba.core.dispatcher import Dispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "nogil": True,  # Threads can then run kernels side by side.
    "error_model": "numpy",  # Division is not checked for zero.
    # Plain loops need neither a C wrapper nor the rewrites that fuse array expressions, and compile sooner without.
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}
# Our compiler relies on private parts of Numba, so it is used only with the versions that the tests have passed on.
_VERSIONS_FOR_OWN_COMPILER = {(0, 68)}


class _InnerKernel:
    """Lets kernels call an inner kernel, but not Python, which would crash since it has no machine code of its own.

    It needs no cache, because it is stored as a part of each caller.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._numba_type_ = numba.typeof(dispatcher)  # Numba asks an object for its type under this name.
        self._dispatcher = dispatcher  # The type holds only a weak reference to it.


def kernel(function: Function) -> Function:
    """Compile a function on first use, and cache it on disk. Fastmath stays off, since it can flip tied boundaries.

    A kernel whose name starts with an underscore is an inner one: only other kernels can call it.
    """
    is_inner = function.__name__.startswith("_")
    dispatcher: Any = numba.njit(function, pipeline_class=_compiler(is_inner), **_OPTIONS)
    if is_inner:
        return cast(Function, _InnerKernel(dispatcher))
    # With no private folder, or a Numba whose private classes have changed, each process compiles for itself.
    try:
        from fastseg.kernels.cache import ForgivingCache

        dispatcher._cache = ForgivingCache(function)
    except Exception as error:
        _report_uncached(str(error))
    return cast(Function, dispatcher)


def _compiler(is_inner: bool) -> type[Compiler]:
    if numba.version_info.short not in _VERSIONS_FOR_OWN_COMPILER:
        return Compiler
    from fastseg.kernels.compiler.pipeline import InnerKernelCompiler, KernelCompiler

    return InnerKernelCompiler if is_inner else KernelCompiler


@functools.cache
def _report_uncached(cause: str) -> None:
    """Log why nothing is cached. Every kernel meets the same cause, so each cause is logged only once."""
    logging.getLogger("fastseg.compile").info("kernels cannot be cached, so every run compiles them: %s", cause)
