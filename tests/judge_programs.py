"""Right programs for each problem, which the tests then spoil in the ways that learners do."""

import shutil

from helpers import HANOI, require

from hanoitutor.course.problems import find_problem
from hanoitutor.judge.verdicts import judge

PLAIN = HANOI + "n = int(input())\nprint(2**n - 1)\nhanoi(n, 1, 3, 2)\n"
TEXT = """
import functools, math, os, sys
@functools.cache
def text(n, a, b, c):
    return text(n - 1, a, c, b) + f"{a} {b}\\n" + text(n - 1, c, b, a) if n else ""
"""
BIG = TEXT + "n = int(input())\nprint(2**n - 1)\nif n <= 20:\n    print(text(n, 1, 3, 2))\n"
KTH = """
def find(n, k, a, b, c):
    middle = 2**n // 2
    if k < middle:
        return find(n - 1, k, a, c, b)
    return find(n - 1, k - middle, c, b, a) if k > middle else (a, b)
n, k = map(int, input().split())
print(*find(n, k, 1, 3, 2))
"""
DIG = """
n = int(input())
pegs, moves = {1: list(map(int, input().split())), 2: []}, []
for wanted in range(n, 0, -1):
    here = 1 if wanted in pegs[1] else 2
    while (disk := pegs[here].pop()) != wanted:
        pegs[3 - here].append(disk)
        moves.append((here, 3 - here))
    moves.append((here, 3))
print(len(moves))
for move in moves:
    print(*move)
"""
EQUAL = """
P = 10**9 + 7
n, m = map(int, input().split())
classic = pow(2, n, P) - 1
print(classic % P if m == 1 else (2 * m * classic - 1) % P)
"""
EQUAL_C = """
#include <stdio.h>
typedef long long whole;
int main(void) {
    long long n, m;
    whole power = 1, base = 2, p = 1000000007;
    scanf("%lld %lld", &n, &m);
    for (; n; n /= 2, base = base * base % p)
        if (n % 2) power = power * base % p;
    power = (power + p - 1) % p;
    printf("%lld\\n", (long long) (m == 1 ? power : (2 * m % p * power + p - 1) % p));
}
"""
KTH_C = """
#include <stdio.h>
int main(void) {
    int n, a = 1, b = 3;
    long long k, middle;
    scanf("%d %lld", &n, &k);
    for (; k != (middle = 1LL << (n - 1)); n--)
        if (k < middle) b = 6 - a - b; else { k -= middle; a = 6 - a - b; }
    printf("%d %d\\n", a, b);
}
"""
WALKING = """
def moves(n, a, b, c):
    if n:
        yield from moves(n - 1, a, c, b)
        yield a, b
        yield from moves(n - 1, c, b, a)
n, k = map(int, input().split())
all_moves = moves(n, 1, 3, 2)
print(*next((move for i, move in enumerate(all_moves, 1) if i == k), ()))
"""
KTH_JAVA = """
package week.one;
// public class Decoy { 한글 주석
class Helper { public static class Inner {} }
public final class AnyName {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n = in.nextInt(), a = 1, b = 3;
        long k = in.nextLong();
        for (long middle = 1L << (n - 1); k != middle; middle /= 2)
            if (k < middle) b = 6 - a - b; else { k -= middle; a = 6 - a - b; }
        System.out.println(a + " " + b);
    }
}
"""


def spoiled(program, old, new):
    assert old in program
    return program.replace(old, new)


def judged(number, source, language="python", cases=None, seconds=None):
    """On the real problem, or on fewer cases or with less time where that only saves waiting."""
    if compiler := {"c": "gcc", "cpp": "g++", "java": "javac"}.get(language):
        require(shutil.which(compiler), compiler)
    problem = find_problem(number)
    if cases:
        problem = problem._replace(cases=lambda: cases)
    if seconds:
        limits = problem.limits._replace(seconds=seconds)
        problem = problem._replace(limits=limits, native_limits=limits)
    return judge(problem, source, language)


def code_of(finding):
    return finding.cause and finding.cause.code
