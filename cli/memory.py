"""Tunes the C allocator for a run of batches. The Python API leaves its host's alone."""

import ctypes
import sys
from contextlib import suppress

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def keep_freed_memory() -> None:
    """By default glibc hands each batch's arrays back to the system and checker them in again."""
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(_MMAP_THRESHOLD, 16 << 20)
            mallopt(_TRIM_THRESHOLD, 64 << 20)
