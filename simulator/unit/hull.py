"""The point of a convex hull that is nearest the origin, found exactly.

With a 1 appended to every point, this is non-negative least squares: find shares u ≥ 0 that bring
Σ u·(point, 1) nearest to (0, 1). The points with a share are the corners of the nearest face.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from simulator.unit.decimals import Vector, dot


def nearest_point(
    points: Sequence[Vector], guess: Sequence[int], most_corners: float
) -> tuple[Vector, list[int]] | None:
    """A multiple of the nearest point, and its corners, by Lawson and Hanson's method.

    A guess at the corners only saves time: a wrong one is put right. None means that the
    search needed more corners than it was allowed.
    """
    if len(guess) > most_corners:
        return None
    shares = _best_shares(points, guess or [0])
    while min(shares.values()) <= 0:
        shares = _best_shares(points, [row for row, share in shares.items() if share > 0] or [0])

    while len(shares) <= most_corners:
        common = lcm(*(share.denominator for share in shares.values()))
        parts = [int(share * common) for share in shares.values()]
        faces = zip(*(points[row] for row in shares), strict=True)
        nearest = tuple(dot(parts, coordinates) for coordinates in faces)
        lean, worst = min((dot(nearest, point), row) for row, point in enumerate(points))
        if lean + sum(parts) >= common:
            return nearest, list(shares)
        shares = _with_corner(points, shares, worst)
    return None


def _with_corner(
    points: Sequence[Vector], shares: dict[int, Fraction], corner: int
) -> dict[int, Fraction]:
    """Move toward the best shares with one more corner, dropping any whose share falls to zero."""
    shares = {**shares, corner: Fraction(0)}
    while min((best := _best_shares(points, list(shares))).values()) <= 0:
        way = min(share / (share - best[row]) for row, share in shares.items() if best[row] <= 0)
        moved = {row: share + way * (best[row] - share) for row, share in shares.items()}
        shares = {row: share for row, share in moved.items() if share > 0}
    return best


def _best_shares(points: Sequence[Vector], corners: Sequence[int]) -> dict[int, Fraction]:
    """Least squares of any sign, by Bareiss's elimination. A redundant corner is given nothing."""
    size = len(corners)
    # The normal equations are symmetric, so each row starts at the diagonal.
    rows = [
        [dot(points[corner], points[other]) + 1 for other in corners[place:]] + [1]
        for place, corner in enumerate(corners)
    ]
    determinant = 1
    for place, pivots in enumerate(rows):
        if pivots[0]:
            for ahead in range(1, size - place):
                rows[place + ahead] = [
                    (pivots[0] * entry - pivots[ahead] * above) // determinant
                    for entry, above in zip(rows[place + ahead], pivots[ahead:], strict=True)
                ]
            determinant = pivots[0]
    parts: list[int] = []
    for pivot, *others, wanted in reversed(rows):
        parts.insert(0, (determinant * wanted - dot(others, parts)) // pivot if pivot else 0)
    return {row: Fraction(part, determinant) for row, part in zip(corners, parts, strict=True)}
