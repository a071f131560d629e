"""Marks on functions that the compiler reads. Importing this does not import numba."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    """Always compile this function into its callers. Worth trying on small, hot ones."""
    vars(function)["inlined"] = True
    return function


def intrinsic(function: F) -> F:
    """Compiled code uses the function of this name in `intrinsics.py` instead."""
    vars(function)["intrinsic"] = True
    return function


def compiled_as(twin: Callable[..., Any]) -> Callable[[F], F]:
    """Compiled code uses `twin` instead."""

    def mark(function: F) -> F:
        vars(function)["twin"] = twin
        return function

    return mark
