"""Keep a long-lived process from holding on to memory that it has freed."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BLOCK, _SPARE = 2 << 20, 16 << 20  # bytes; less would cost the models time in page faults


def return_freed_memory() -> None:
    """Left alone, glibc keeps freed arrays of up to 32 MB, which adds a fifth to a large book's memory."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, _SPARE)
