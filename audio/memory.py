"""The models' libraries free large blocks in bursts, and glibc would keep them for good."""

import ctypes


def give_back() -> None:
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
