"""The yardstick for `simulate`: a plain Python loop over the six-spot Name Race.

Prints how many games it plays a second.
"""

import random
import time

SPOTS: int = 6
GAMES: int = 20_000


def play() -> int:
    points: list[int] = [0, 0]
    while max(points) < 10 or points[0] == points[1]:
        board: list[int | None] = [None] * SPOTS
        empty: int = SPOTS
        while empty:
            player: int = random.randrange(2)
            spot: int = random.randrange(SPOTS)
            if board[spot] is None:
                board[spot] = player
                empty -= 1
        first: int = board.count(0)
        if 2 * first == SPOTS:
            points = [points[0] + 1, points[1] + 1]
        else:
            points[2 * first < SPOTS] += 5
    return points.index(max(points))


def main() -> None:
    random.seed(1)
    started: float = time.perf_counter()
    for _ in range(GAMES):
        play()
    print(GAMES / (time.perf_counter() - started))


if __name__ == "__main__":
    main()
