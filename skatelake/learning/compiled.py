"""How functions are handed to numba. Importing this loads numba, so nothing on the way to the first frame does."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# The compiled code allocates nothing, so it can do without reference counts, which would halve its speed.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile `function` into its callers."""
    return cast(Function, numba.njit(function, forceinline=True, **_OPTIONS))


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, and keep the machine code on disk."""
    try:
        return cast(Function, numba.njit(function, cache=True, **_OPTIONS))
    except RuntimeError:  # numba found no folder it can write to
        return cast(Function, numba.njit(function, **_OPTIONS))
