"""Five programs with one bug each: the source, its input, the faulty function and line."""

from typing import NamedTuple


class Planted(NamedTuple):
    source: str
    input: str
    function: str
    line: str


PLANTED = {
    "flood fill": Planted(
        """
def fill(r, c):
    if grid[r][c] != ".":
        return
    grid[r][c] = "o"
    fill(r - 1, c)
    fill(r, c + 1)
    fill(r + 1, c)
    fill(r, c + 1)
grid = [list(input()) for _ in range(int(input()))]
fill(1, 1)
print(sum(row.count("o") for row in grid))
""",
        "5\n#######\n#...#.#\n###.#.#\n#...#.#\n#######\n",
        "fill",
        "fill(r, c + 1)",
    ),
    "height": Planted(
        """
class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right
def height(tree):
    if tree is None:
        return 0
    return max(height(tree.left) + 1, height(tree.right))
root = Node(8, Node(3, Node(1), Node(6, Node(4))), Node(10, None, Node(14)))
print(height(root))
""",
        "",
        "height",
        "return max(",
    ),
    "permutations": Planted(
        """
n = int(input())
path, used = [], [False] * n
def go():
    if len(path) == n:
        print(*path)
        return
    for i in range(n):
        if not used[i]:
            used[i] = True
            path.append(i + 1)
            go()
            path.pop()
go()
""",
        "3\n",
        "go",
        "path.pop()",
    ),
    "quarters": Planted(
        """
def z(n, r, c):
    if n == 0:
        return 0
    half = 2 ** (n - 1)
    quarter = 2 * (r >= half) + (c > half)
    return quarter * half * half + z(n - 1, r % half, c % half)
print(z(*map(int, input().split())))
""",
        "4 11 6\n",
        "z",
        "quarter =",
    ),
    "merge sort": Planted(
        """
def merge(left, right):
    merged = []
    while left and right:
        merged.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return merged + left
def sort(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    return merge(sort(items[:middle]), sort(items[middle:]))
print(*sort(list(map(int, input().split()))))
""",
        "9 4 7 1 8 6 2 5\n",
        "merge",
        "return merged + left",
    ),
}
