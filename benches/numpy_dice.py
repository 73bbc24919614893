"""The yardstick for `lab dice`: vectorised numpy, counting the sums of some dice.

Given the number of dice and their sides, it prints how many trials it makes a second. That is the
best of several integer types and chunk sizes, each small enough to stay in the processor's cache.
"""

import sys
import time

import numpy as np

TRIALS: int = 20_000_000


def rate(
    dice: int, sides: int, integer: type[np.uint8 | np.int64], chunk: int
) -> float:
    generator = np.random.default_rng(1)
    counts = np.zeros(dice * sides + 1, dtype=np.int64)
    started: float = time.perf_counter()
    for _ in range(TRIALS // chunk):
        sums = generator.integers(1, sides + 1, chunk, dtype=integer)
        for _ in range(dice - 1):
            sums += generator.integers(1, sides + 1, chunk, dtype=integer)
        counts += np.bincount(sums, minlength=len(counts))
    return TRIALS / (time.perf_counter() - started)


def main() -> None:
    dice, sides = (int(word) for word in sys.argv[1:])
    rates: list[float] = []
    for chunk in (20_000, 100_000):
        rates.append(rate(dice, sides, np.uint8, chunk))
        rates.append(rate(dice, sides, np.int64, chunk))
    print(max(rates))


if __name__ == "__main__":
    main()
