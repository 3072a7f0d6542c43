"""The three judged problems of Beyond Hanoi 6, solved in other ways than the course's."""

import random
from itertools import product


def in_quarters(n):
    """The number of each square, from building the whole pattern."""
    numbers = {(0, 0): 0}
    for half in (2**k for k in range(n)):
        numbers = {
            (row + down * half, column + right * half): number + place * half * half
            for place, (down, right) in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)])
            for (row, column), number in numbers.items()
        }
    return numbers


def count_regions(rows):
    """By joining the sets of neighbouring squares."""
    squares = product(range(len(rows)), range(len(rows[0])))
    leader = {(r, c): (r, c) for r, c in squares if rows[r][c] == "."}

    def top(square):
        while leader[square] != square:
            square = leader[square]
        return square

    for r, c in leader:
        for neighbour in filter(leader.__contains__, [(r - 1, c), (r, c - 1)]):
            leader[top((r, c))] = top(neighbour)
    return len(set(map(top, leader)))


def some_grids(rows, columns, count):
    chance = random.Random(1)
    for _ in range(count):
        yield "\n".join("".join(chance.choices("..#", k=columns)) for _ in range(rows))
