"""Numerical functions that SciPy and NumPy have, in forms that are quick on large arrays."""

import numpy as np


def log_multiset(count: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The negative binomial's coefficient, log G(count + shape) - log G(shape) - log G(count + 1).

    Stirling's series is taken three further along, to 1e-5. Its large terms are cancelled
    beforehand, so single precision will do for any count.
    """

    def rising(x: np.ndarray) -> np.ndarray:
        return x * (x + 1) * (x + 2)

    def remainder(x: np.ndarray) -> np.ndarray:
        inverse = 1 / x
        return (1 / 12 - inverse * inverse / 360) * inverse

    first, second, both = shape + 3, count + 4, count + shape + 3
    found = (first - 0.5) * np.log1p(count / first)
    found += (second - 0.5) * np.log1p((shape - 1) / second)
    found += np.log(rising(shape) / rising(count + shape) * rising(count + 1))
    found -= 3.5 * np.log(both)
    found += remainder(both) - remainder(first) - remainder(second)
    return found + (4 - float(np.log(2 * np.pi)) / 2)


def sparse_log_multiset(count: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The same, which is 0 for a count of 0, as most counts in short texts are."""
    count, shape = np.broadcast_arrays(count, shape)
    if 2 * len(used := np.flatnonzero(count > 0)) > count.size:
        return log_multiset(count, shape)
    found = np.zeros(count.size, np.result_type(count, shape))
    found[used] = log_multiset(count.take(used), shape.take(used))
    return found.reshape(count.shape)


def inverses(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of many small positive definite matrices on the first two axes: inverses and pivots.

    The pivots' product is the determinant. LAPACK would spend its time between the matrices.
    """
    found, pivots = matrices.copy(), np.empty(matrices.shape[1:], matrices.dtype)
    for k in range(len(found)):  # Gauss-Jordan elimination
        pivots[k], column = found[k, k], found[:, k].copy()
        found[:, k], found[k, k], column[k] = 0, 1, 0
        found[k] /= pivots[k]
        found -= column[:, None] * found[k]
    return found, pivots
