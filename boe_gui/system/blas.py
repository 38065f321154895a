"""Keeps NumPy's small matrix products on one thread."""

import functools
from contextlib import AbstractContextManager
from typing import Any, cast


@functools.cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    """Limits BLAS to one thread. Its idle threads would spin, and slow the encoder and the window."""
    return cast(AbstractContextManager[object], _pools().limit(limits=1, user_api="blas"))
