"""How far a counted share can be from the truth."""

from math import sqrt
from statistics import NormalDist


def wilson_interval(count: float, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's interval, which holds up near 0 and 1 and for small totals."""
    if not total:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = (count + z * z / 2) / (total + z * z)
    reach = z * sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return max(0.0, middle - reach), min(1.0, middle + reach)
