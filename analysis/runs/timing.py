"""Timing a piece of work, on a machine that may be busy and whose processor clock may be coarse."""

import time
from collections.abc import Callable

Clock = Callable[[], float]

_TICK_ON_WINDOWS = 1 / 64
_READINGS = 100


def tick_of(clock: Clock) -> float:
    """The step in which it moves. `time.get_clock_info` tells only the unit that it counts in."""
    began = clock()
    for _ in range(_READINGS):
        if step := clock() - began:
            return step
    return _TICK_ON_WINDOWS


def seconds_of(work: Callable[[], object], processor: Clock) -> float:
    """By the wall clock, unless other programs held the work up: then by the processor's."""
    wall_before, processor_before = time.perf_counter(), processor()
    work()
    wall, used = time.perf_counter() - wall_before, processor() - processor_before
    # Work that falls between two ticks seems to take no time at all.
    return min(wall, used + tick_of(processor)) if used else wall
