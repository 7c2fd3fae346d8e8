"""NumPy's .npy format, read so that the header is checked before any memory is taken."""

from collections.abc import Callable
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format

from skatelake.errors import InputError

MAGIC = npy_format.MAGIC_PREFIX


def read_array(file: IO[bytes], check: Callable[[tuple[int, ...], np.dtype[Any]], None]) -> np.ndarray:
    """The array in `file`, once `check` has accepted its shape and type. Nothing is unpickled."""
    try:
        old = npy_format.read_magic(file) == (1, 0)
        shape, _, dtype = (npy_format.read_array_header_1_0 if old else npy_format.read_array_header_2_0)(file)
        check(shape, dtype)
        file.seek(0)
        return npy_format.read_array(file, allow_pickle=False)
    except InputError:
        raise
    except (ValueError, TypeError, SyntaxError, TokenError):
        raise InputError("An array in the file is damaged or cut short.") from None
