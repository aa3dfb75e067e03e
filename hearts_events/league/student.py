"""Student's t, for margins of error. SciPy has it, but is too large to install for one number."""

from functools import cache
from math import cos, pi, sin, sqrt, tan

_MOST_FREEDOM = 1_000  # With more, a margin changes by under a part in 500.


def standard_errors(confidence: float, samples: int) -> float:
    """How many standard errors wide a margin must be, on each side of a mean of so many samples."""
    return _quantile(confidence, min(samples - 1, _MOST_FREEDOM))


@cache
def _quantile(confidence: float, freedom: int) -> float:
    low, high = 0.0, pi / 2
    for _ in range(32):
        angle = (low + high) / 2
        low, high = (angle, high) if _share_within(angle, freedom) < confidence else (low, angle)
    return sqrt(freedom) * tan(high)


def _share_within(angle: float, freedom: int) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle), which is a finite series."""
    is_odd, squared = freedom % 2, cos(angle) ** 2
    term, series = cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= squared * (power + 1) / (power + 2)
    return (angle + sin(angle) * series) * 2 / pi if is_odd else sin(angle) * series
