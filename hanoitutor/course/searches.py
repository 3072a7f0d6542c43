"""The searches that saved copies of the lesson on backtracking step through by name."""


def choose(options: str, n: int, chosen: list[str]) -> None:
    if n == 0:
        print(chosen)
        return
    for option in options:
        chosen.append(option)
        choose(options, n - 1, chosen)
        chosen.pop()


def fill(grid: list[list[str]], row: int, column: int) -> None:
    if 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] == ".":
        grid[row][column] = "o"
        for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1)):
            fill(grid, row + down, column + right)


def escape(grid: list[list[str]], row: int, column: int) -> bool:
    if not (0 <= row < len(grid) and 0 <= column < len(grid[0])):
        return False
    if grid[row][column] != ".":
        return grid[row][column] == "E"
    grid[row][column] = "o"
    steps = (-1, 0), (0, 1), (1, 0), (0, -1)
    return any(escape(grid, row + down, column + right) for down, right in steps)


def place_queens(grid: list[list[str]], row: int) -> bool:
    for column in range(len(grid)) if row < len(grid) else ():
        if all(abs(grid[r].index("♛") - column) not in (0, row - r) for r in range(row)):
            grid[row][column] = "♛"
            if place_queens(grid, row + 1):
                return True
            grid[row][column] = "."
    return row == len(grid)
