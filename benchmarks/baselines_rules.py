"""The Numba loop that a capable user would write for one game. Each runs on one thread.

The loops count plies, the half-moves left under best play: odd if the player to move wins.
Call a loop once before timing it, so compilation is not counted.
"""

import numba
import numpy as np

NONE = 1 << 30
compiled = numba.njit(cache=True)


@numba.njit(inline="always")
def note(after, fastest_win, slowest_loss):
    if after % 2 == 0:
        return min(fastest_win, after), slowest_loss
    return fastest_win, max(slowest_loss, after)


@numba.njit(inline="always")
def plies_from(fastest_win, slowest_loss):
    return 1 + (fastest_win if fastest_win < NONE else slowest_loss)


@numba.vectorize(["int32(int32, boolean)"], cache=True)
def moves_from(plies, zero_is_ended):
    return (plies + 1) // 2 - (zero_is_ended and plies == 0)


@compiled
def grid(size):
    out = np.zeros((3, size - 1, 10, 10), np.int64)
    wins, length = np.zeros(size + 1, np.uint8), np.zeros(size + 1, np.int32)
    for n in range(2, size + 1):
        for a in range(1, 11):
            for b in range(1, 11):
                wins[n] = length[n] = 0
                count = degree_sum = longest = 0
                for s in range(n - 1, 0, -1):
                    p, q, r = min(s + a, n), min(s + b, n), min(3 * s, n)
                    degree = best_winning = best_any = 0
                    for t, is_new in ((p, True), (q, q != p), (r, r != p and r != q)):
                        if is_new:
                            best_any = max(best_any, length[t])
                            if not wins[t]:
                                degree += 1
                                best_winning = max(best_winning, length[t])
                    wins[s], length[s] = degree > 0, 1 + (best_winning if degree else best_any)
                    count += degree > 0
                    degree_sum += degree
                    longest = max(longest, length[s])
                out[:, n - 2, a - 1, b - 1] = count, degree_sum, longest + 1
    return out


@compiled
def find_w2(size):
    found, plies = [], np.zeros(size + 100, np.int32)
    for n in range(100, size + 100):
        for a in range(1, 11):
            for s in range(n - 1, 0, -1):
                win, loss = NONE, -1
                for t in (s + a, s + 11, 2 * s):
                    win, loss = note(0 if t >= n else plies[t], win, loss)
                plies[s] = plies_from(win, loss)
            for s in range(1, n):
                if plies[s] == 3:
                    found.append((n, a, s))
    return found


@compiled
def no_repeat(n):
    plies = np.zeros((n, n, 4), np.int32)  # The last axis is the barred entry; 3 bars none.
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for barred in range(4):
                win, loss = NONE, -1
                for u, v, entry in (
                    (x + 1, y, 0),
                    (x, y + 1, 0),
                    (x + 2, y, 1),
                    (x, y + 2, 1),
                    (2 * x, y, 2),
                    (x, 2 * y, 2),
                ):
                    if entry != barred:
                        win, loss = note(0 if u + v >= n else plies[u, v, entry], win, loss)
                plies[x, y, barred] = plies_from(win, loss)
    return plies[1:, 1:, 3]


@compiled
def arrow(n):
    plies = np.zeros(n, np.int32)
    for x in range(n - 1, 0, -1):
        win, loss = NONE, -1
        for t, allowed in ((x + 1, True), (x + 4, x % 2 == 0), (2 * x + 1, x % 3 != 0)):
            if allowed:
                win, loss = note(0 if t >= n else plies[t], win, loss)
        plies[x] = plies_from(win, loss)
    return plies[1:]


@compiled
def legal(n):
    plies = np.zeros(n, np.int32)
    for x in range(n - 1, 0, -1):
        win, loss = NONE, -1
        for t in (x + 1, x + 3, 2 * x):
            if t % 5 != 0:
                win, loss = note(0 if t >= n else plies[t], win, loss)
        plies[x] = plies_from(win, loss)
    return plies[1:]


@compiled
def three_heaps(n):
    plies = np.zeros((n, n, n), np.int32)
    for x in range(n - 3, 0, -1):
        for y in range(n - 2 - x, 0, -1):
            for z in range(n - 1 - x - y, 0, -1):
                win, loss = NONE, -1
                for u, v, w in (
                    (x + 1, y, z),
                    (x, y + 1, z),
                    (x, y, z + 1),
                    (2 * x, y, z),
                    (x, 2 * y, z),
                    (x, y, 2 * z),
                ):
                    win, loss = note(0 if u + v + w >= n else plies[u, v, w], win, loss)
                plies[x, y, z] = plies_from(win, loss)
    return plies[1:, 1:, 1:]


@compiled
def squares_depth(n):
    plies = np.zeros(n, np.int32)
    for x in range(n):
        win, loss, k = NONE, -1, 1
        while k * k <= x:
            win, loss = note(plies[x - k * k], win, loss)
            k += 1
        plies[x] = plies_from(win, loss)
    return plies


@compiled
def squares_grundy(n):
    grundy, seen_at = np.zeros(n, np.int32), np.full(n + 1, -1, np.int32)
    for x in range(n):
        k = 1
        while k * k <= x:
            seen_at[grundy[x - k * k]] = x
            k += 1
        while seen_at[grundy[x]] == x:
            grundy[x] += 1
    return grundy


@compiled
def wythoff(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(n):
        for y in range(n):
            win, loss = NONE, -1
            for k in range(1, x + 1):
                win, loss = note(plies[x - k, y], win, loss)
            for k in range(1, y + 1):
                win, loss = note(plies[x, y - k], win, loss)
            for k in range(1, min(x, y) + 1):
                win, loss = note(plies[x - k, y - k], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies


@compiled
def shrinking(n):
    plies = np.zeros(n, np.int32)
    for x in range(11, n):
        win, loss = NONE, -1
        for t, allowed in ((x - 2, True), (x - 5, x % 3 != 0), (x // 3, True)):
            if allowed:
                win, loss = note(plies[t], win, loss)
        plies[x] = plies_from(win, loss)
    return plies


@compiled
def shrinking_two(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(n):
        for y in range(max(0, 21 - x), n):
            win, loss = NONE, -1
            for u, v, allowed in (
                (x - 1, y, x > 0),
                (x, y - 1, y > 0),
                ((x + 1) // 2, y, x > 1),
                (x, (y + 1) // 2, y > 1),
            ):
                if allowed:
                    win, loss = note(plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies


@compiled
def shrinking_three(n):
    plies = np.zeros((n, n, n), np.int32)
    for x in range(n):
        for y in range(n):
            for z in range(n):
                win, loss = NONE, -1
                for u, v, w in ((x - 1, y - 1, z), (x, y - 2, z), (x, y, z - 3), (x - 2, y, z - 1)):
                    if min(u, v, w) >= 0:
                        win, loss = note(plies[u, v, w], win, loss)
                plies[x, y, z] = plies_from(win, loss)
    return plies


@compiled
def four_heaps(n):
    plies = np.zeros((n, n, n, n), np.int32)
    for a in range(n - 4, 0, -1):
        for b in range(n - 3 - a, 0, -1):
            for c in range(n - 2 - a - b, 0, -1):
                for d in range(n - 1 - a - b - c, 0, -1):
                    win, loss = NONE, -1
                    for p, q, r, s in (
                        (a + 2, b, c, d),
                        (a, b + 2, c, d),
                        (a, b, c + 2, d),
                        (a, b, c, d + 2),
                        (2 * a, b, c, d),
                        (a, 2 * b, c, d),
                        (a, b, 2 * c, d),
                        (a, b, c, 2 * d),
                    ):
                        after = 0 if p + q + r + s >= n else plies[p, q, r, s]
                        win, loss = note(after, win, loss)
                    plies[a, b, c, d] = plies_from(win, loss)
    return plies[1:, 1:, 1:, 1:]


@compiled
def other(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            win, loss = NONE, -1
            for u, v in ((x + 1, y), (x, y + 1), (x + y, y), (x, y + x)):
                win, loss = note(0 if u + v >= n else plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[1:, 1:]


@compiled
def misere(n):
    """An ending counts as one ply, so that an odd number is still a win."""
    plies = np.zeros((n, n), np.int32)
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            win, loss = NONE, -1
            for u, v in ((x + 2, y), (x, y + 2), (3 * x, y), (x, 3 * y)):
                win, loss = note(1 if u + v >= n else plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[1:, 1:]


@compiled
def passes(n):
    plies = np.zeros((n, 3), np.int32)  # The last axis is the number of passes left.
    for x in range(n - 1, 0, -1):
        for left in range(3):
            win, loss = NONE, -1
            for t in (x + 1, x + 4, 2 * x):
                win, loss = note(0 if t >= n else plies[t, left], win, loss)
            if left:
                win, loss = note(plies[x, left - 1], win, loss)
            plies[x, left] = plies_from(win, loss)
    return plies[1:, 2]


@compiled
def opponent_one(n):
    plies = np.zeros((n, 4), np.int32)  # The last axis is the barred entry; 3 bars none.
    for x in range(n - 1, 0, -1):
        for barred in range(4):
            win, loss = NONE, -1
            for t, entry in ((x + 1, 0), (x + 2, 1), (2 * x, 2)):
                if entry != barred:
                    win, loss = note(0 if t >= n else plies[t, entry], win, loss)
            plies[x, barred] = plies_from(win, loss)
    return plies[1:, 3]


@compiled
def own_one(n):
    plies = np.zeros((n, 4, 4), np.int32)  # The mover's last entry, then the other's; 3 is none.
    for x in range(n - 1, 0, -1):
        for mine in range(4):
            for theirs in range(4):
                win, loss = NONE, -1
                for t, entry in ((x + 1, 0), (x + 2, 1), (2 * x, 2)):
                    if entry != mine:
                        win, loss = note(0 if t >= n else plies[t, theirs, entry], win, loss)
                plies[x, mine, theirs] = plies_from(win, loss)
    return plies[1:, 3, 3]


@compiled
def once_each(n):
    plies = np.zeros((n, 2, 2), np.int32)  # Whether the mover has doubled, and the other.
    for x in range(n - 1, 0, -1):
        for mine in range(2):
            for theirs in range(2):
                win, loss = NONE, -1
                for t, used, allowed in (
                    (x + 1, mine, True),
                    (x + 2, mine, True),
                    (2 * x, 1, mine == 0),
                ):
                    if allowed:
                        win, loss = note(0 if t >= n else plies[t, theirs, used], win, loss)
                plies[x, mine, theirs] = plies_from(win, loss)
    return plies[1:, 0, 0]


@compiled
def shared_budget(n):
    plies = np.zeros((n, n, 4), np.int32)  # The last axis is the doublings that are left.
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for left in range(4):
                win, loss = NONE, -1
                for u, v, cost in ((x + 1, y, 0), (x, y + 1, 0), (2 * x, y, 1), (x, 2 * y, 1)):
                    if cost <= left:
                        win, loss = note(0 if u + v >= n else plies[u, v, left - cost], win, loss)
                plies[x, y, left] = plies_from(win, loss)
    return plies[1:, 1:, 3]


@compiled
def matches(n):
    plies = np.zeros((n, 2, 2), np.int32)  # The parity that the mover holds, then the other's.
    plies[0, :, 1] = -1  # Whoever took the last match holds an odd number, so the other has won.
    for x in range(1, n):
        for mine in range(2):
            for theirs in range(2):
                win, loss = NONE, -2
                for k in range(1, min(x, 4) + 1):
                    win, loss = note(plies[x - k, theirs, (mine + k) % 2], win, loss)
                plies[x, mine, theirs] = plies_from(win, loss)
    return plies[:, 0, 0]


@compiled
def fibonacci_nim(n):
    plies = np.zeros((n, n), np.int32)  # The heap, and the most that may be taken of it.
    for x in range(1, n):
        for limit in range(x + 1):
            win, loss = NONE, -1
            for k in range(1, limit + 1):
                win, loss = note(plies[x - k, min(2 * k, x - k)], win, loss)
            plies[x, limit] = plies_from(win, loss)
    return np.array([plies[x, x - 1] for x in range(1, n)])


@compiled
def last_take(n):
    plies = np.zeros((n, 7), np.int32)  # The last axis is what the opponent has just taken.
    for x in range(1, n):
        for last in range(7):
            win, loss = NONE, -1
            for k in range(1, min(x, 6) + 1):
                if k != last:
                    win, loss = note(plies[x - k, k], win, loss)
            plies[x, last] = plies_from(win, loss)
    return plies[:, 0]


@compiled
def purses(n):
    plies = np.zeros((n, 5, 5), np.int32)  # The mover's coins, then the other's.
    for x in range(n - 1, 0, -1):
        for mine in range(5):
            for theirs in range(5):
                win, loss = NONE, -1
                for t, cost in ((x + 1, 0), (x + 5, 1), (2 * x, 2)):
                    if cost <= mine and (cost < 2 or mine >= theirs):
                        after = 0 if t >= n else plies[t, theirs, mine - cost]
                        win, loss = note(after, win, loss)
                plies[x, mine, theirs] = plies_from(win, loss)
    return plies[1:, 4, 4]


@compiled
def separate_budget(n):
    plies = np.zeros((n, n, 3, 2), np.int32)  # The heaps, the triplings left, and who is to move.
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for left in range(3):
                win, loss = NONE, -1
                for u, v, cost in ((x + 1, y, 0), (x, y + 1, 0), (3 * x, y, 1), (x, 3 * y, 1)):
                    if cost <= left:
                        after = 0 if u + v >= n else plies[u, v, left - cost, 1]
                        win, loss = note(after, win, loss)
                plies[x, y, left, 0] = plies_from(win, loss)
                win, loss = NONE, -1
                for u, v in ((x + 2, y), (x, y + 2), (2 * x, y), (x, 2 * y)):
                    win, loss = note(0 if u + v >= n else plies[u, v, left, 0], win, loss)
                plies[x, y, left, 1] = plies_from(win, loss)
    return plies[1:, 1:, 2, 0]


@compiled
def separate(n):
    plies = np.zeros((n, 2), np.int32)  # With Petya to move, and with Vanya.
    for x in range(n - 1, 0, -1):
        win, loss = NONE, -1
        for t in (x + 1, 3 * x):
            win, loss = note(0 if t >= n else plies[t, 1], win, loss)
        plies[x, 0] = plies_from(win, loss)
        win, loss = NONE, -1
        for t in (x + 2, x + 3, 2 * x):
            win, loss = note(0 if t >= n else plies[t, 0], win, loss)
        plies[x, 1] = plies_from(win, loss)
    return plies[1:, 0]


@compiled
def separate_two(n):
    plies = np.zeros((n, n, 2), np.int32)
    for x in range(n):
        for y in range(n):
            for turn in range(2):
                win, loss = NONE, -1
                for take in (2 - turn, 4 - turn):
                    if take <= x:
                        win, loss = note(plies[x - take, y, 1 - turn], win, loss)
                    if take <= y:
                        win, loss = note(plies[x, y - take, 1 - turn], win, loss)
                plies[x, y, turn] = plies_from(win, loss)
    return plies[:, :, 0]


@compiled
def own_two(n):
    plies = np.zeros((n, n, 4, 4), np.int32)
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for mine in range(4):
                for theirs in range(4):
                    win, loss = NONE, -1
                    for u, v, entry in (
                        (x + 1, y, 0),
                        (x, y + 1, 0),
                        (x + 2, y, 1),
                        (x, y + 2, 1),
                        (2 * x, y, 2),
                        (x, 2 * y, 2),
                    ):
                        if entry != mine:
                            after = 0 if u + v >= n else plies[u, v, theirs, entry]
                            win, loss = note(after, win, loss)
                    plies[x, y, mine, theirs] = plies_from(win, loss)
    return plies[1:, 1:, 3, 3]


@compiled
def overshoot(n):
    """Whether the player to move wins. A move past n + n // 2 loses."""
    wins = np.zeros(n, np.bool_)
    for x in range(n - 1, 0, -1):
        for t in (x + 1, x + 3, 3 * x):
            wins[x] |= t <= n + n // 2 if t >= n else not wins[t]
    return wins[1:]


@compiled
def legal_two(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            win, loss = NONE, -1
            for u, v in ((x + 1, y), (x, y + 1), (2 * x, y), (x, 2 * y)):
                if u != v:
                    win, loss = note(0 if u + v >= n else plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[1:, 1:]


@compiled
def product_end(n):
    """The starts (1, S) alone, since most of the square has ended. The rows are packed."""
    first = np.zeros(n + 1, np.int64)
    for x in range(1, n):
        first[x + 1] = first[x] + (n - 1) // x
    plies = np.zeros(first[n] + 1, np.int32)
    for x in range(n - 1, 0, -1):
        for y in range((n - 1) // x, 0, -1):
            win, loss = NONE, -1
            for u, v in ((x + 1, y), (x, y + 1), (2 * x, y), (x, 2 * y)):
                win, loss = note(0 if u * v >= n else plies[first[u] + v], win, loss)
            plies[first[x] + y] = plies_from(win, loss)
    return plies[1:n]


@compiled
def largest_end(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(n - 1, 0, -1):
        for y in range(n - 1, 0, -1):
            win, loss = NONE, -1
            for u, v in ((x + 1, y), (x, y + 1), (x + 3, y), (x, y + 3), (2 * x, y), (x, 2 * y)):
                win, loss = note(0 if max(u, v) >= n else plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[1:, 1:]


@compiled
def shift(n):
    plies = np.zeros((2 * n, 2 * n), np.int32)
    for total in range(2 * n - 1):
        for x in range(total + 1):
            y, win, loss = total - x, NONE, -1
            for u, v in ((x - 2, y + 1), (x + 1, y - 2), (x - 1, y), (x, y - 1)):
                if min(u, v) >= 0:
                    win, loss = note(plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[:n, :n]


@compiled
def divisors(n):
    plies = np.zeros(n, np.int32)
    for x in range(n):
        win, loss = NONE, -1
        for k in range(1, x):
            if x % k == 0:
                win, loss = note(plies[x - k], win, loss)
        plies[x] = plies_from(win, loss)
    return plies


@compiled
def euclid(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(1, n):
        for y in range(1, n):
            win, loss = NONE, -1
            for u in range(x - y, -1, -y):
                win, loss = note(plies[u, y], win, loss)
            for v in range(y - x, -1, -x):
                win, loss = note(plies[x, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies


@compiled
def at_most_half(n):
    plies = np.zeros(n, np.int32)
    for x in range(n):
        win, loss = NONE, -1
        for k in range(1, x // 2 + 1):
            win, loss = note(plies[x - k], win, loss)
        plies[x] = plies_from(win, loss)
    return plies


@compiled
def add_up_to(most, n):
    plies = np.zeros(n + most, np.int32)
    for x in range(n - 1, 0, -1):
        win, loss = NONE, -1
        for k in range(1, most + 1):
            win, loss = note(plies[x + k], win, loss)
        plies[x] = plies_from(win, loss)
    return plies[1:n]


@compiled
def set_grundy(n):
    grundy = np.zeros(n, np.int32)
    for x in range(n):
        seen = 0
        for k in (2, 5, 7):
            if k <= x:
                seen |= 1 << grundy[x - k]
        while seen >> grundy[x] & 1:
            grundy[x] += 1
    return grundy


@compiled
def summary_two(size):
    """For each N and a: Petya's starts, and the length of the trajectory."""
    out = np.zeros((2, size - 3, 5), np.int64)
    wins, length = np.zeros((size, size), np.bool_), np.zeros((size, size), np.int32)
    for n in range(3, size):
        for a in range(1, 6):
            count = longest = 0
            for x in range(n - 2, 0, -1):
                for y in range(n - 1 - x, 0, -1):
                    best_winning = best_any = 0
                    for u, v in ((x + a, y), (x, y + a), (2 * x, y), (x, 2 * y)):
                        after = 1 if u + v >= n else length[u, v]
                        best_any = max(best_any, after)
                        if u + v >= n or not wins[u, v]:
                            best_winning = max(best_winning, after)
                    wins[x, y] = best_winning > 0
                    length[x, y] = 1 + (best_winning if best_winning else best_any)
                    count += best_winning > 0
                    longest = max(longest, length[x, y])
            out[:, n - 3, a - 1] = count, longest
    return out


@compiled
def find_two(size):
    found, plies = [], np.zeros((size, size), np.int32)
    for n in range(20, size):
        for a in range(1, 6):
            for x in range(n - 2, 6, -1):
                for y in range(n - 1 - x, 0, -1):
                    win, loss = NONE, -1
                    for u, v in ((x + a, y), (x, y + a), (2 * x, y), (x, 2 * y)):
                        win, loss = note(0 if u + v >= n else plies[u, v], win, loss)
                    plies[x, y] = plies_from(win, loss)
            for s in range(1, n - 7):
                if plies[7, s] == 4:
                    found.append((n, a, s))
    return found


@compiled
def summary_shrinking(size):
    """For each N and a: Petya's starts, and the length of the trajectory."""
    out = np.zeros((2, size // 2, 10), np.int64)
    wins, length = np.zeros(size, np.bool_), np.zeros(size, np.int32)
    for n in range(10, 10 + size // 2):
        for a in range(1, 11):
            wins[: n + 1], length[: n + 1] = False, 1
            count = longest = 0
            for s in range(n + 1, size):
                best_winning = best_any = 0
                for t in (s - a, s - 3, s // 2):
                    best_any = max(best_any, length[t])
                    if not wins[t]:
                        best_winning = max(best_winning, length[t])
                wins[s] = best_winning > 0
                length[s] = 1 + (best_winning if best_winning else best_any)
                count += best_winning > 0
                longest = max(longest, length[s])
            out[:, n - 10, a - 1] = count, longest
    return out


@compiled
def summary_amounts(n, most):
    """For each a, b and c up to `most`: Petya's starts, and the length of the trajectory."""
    out = np.zeros((2, most, most, most), np.int64)
    wins, length = np.zeros(n + 1, np.bool_), np.ones(n + 1, np.int32)
    for a in range(1, most + 1):
        for b in range(1, most + 1):
            for c in range(1, most + 1):
                count = longest = 0
                for s in range(n - 1, 0, -1):
                    best_winning = best_any = 0
                    for t in (min(s + a, n), min(s + b, n), min(2 * s + c, n)):
                        best_any = max(best_any, length[t])
                        if not wins[t]:
                            best_winning = max(best_winning, length[t])
                    wins[s] = best_winning > 0
                    length[s] = 1 + (best_winning if best_winning else best_any)
                    count += best_winning > 0
                    longest = max(longest, length[s])
                out[:, a - 1, b - 1, c - 1] = count, longest
    return out


@compiled
def passes_two(n):
    plies = np.zeros((n, n, 3), np.int32)  # The last axis is the number of passes left.
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for left in range(3):
                win, loss = NONE, -1
                for u, v in ((x + 1, y), (x, y + 1), (2 * x, y), (x, 2 * y)):
                    win, loss = note(0 if u + v >= n else plies[u, v, left], win, loss)
                if left:
                    win, loss = note(plies[x, y, left - 1], win, loss)
                plies[x, y, left] = plies_from(win, loss)
    return plies[1:, 1:, 2]


@compiled
def separate_growing(n):
    plies = np.zeros((n, n, 2), np.int32)  # The last axis is who is to move.
    for x in range(n - 2, 0, -1):
        for y in range(n - 1 - x, 0, -1):
            for turn in range(2):
                win, loss, add, times = NONE, -1, 1 + turn, 3 - turn
                for u, v in ((x + add, y), (x, y + add), (times * x, y), (x, times * y)):
                    win, loss = note(0 if u + v >= n else plies[u, v, 1 - turn], win, loss)
                plies[x, y, turn] = plies_from(win, loss)
    return plies[1:, 1:, 0]


@compiled
def opponent_shrinking(n):
    plies = np.zeros((n, n, 4), np.int32)  # The last axis is the barred entry; 3 bars none.
    for x in range(n):
        for y in range(max(0, 21 - x), n):
            for barred in range(4):
                win, loss = NONE, -1
                for entry, u, v in ((0, x - 1, y - 1), (1, x - 3, y - 3), (2, x // 2, y // 2)):
                    if entry != barred:
                        if 0 <= u < x:
                            win, loss = note(plies[u, y, entry], win, loss)
                        if 0 <= v < y:
                            win, loss = note(plies[x, v, entry], win, loss)
                plies[x, y, barred] = plies_from(win, loss)
    return plies[:, :, 3]


@compiled
def lopsided_euclid(n):
    plies = np.zeros((n, n), np.int32)
    for x in range(1, n):
        for y in range(1, n):
            win, loss = NONE, -1
            for u in range(x - y, -1, -y):
                win, loss = note(plies[u, y], win, loss)
            for v in range(y - x, -1, -x):
                win, loss = note(plies[x, v], win, loss)
            win, loss = note(plies[x - 1, y], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies


@compiled
def hand_on(n):
    plies = np.zeros((n, 2 * n), np.int32)
    for x in range(n):
        for y in range(2 * n - 1 - x):
            win, loss = NONE, -1
            for u, v in ((x - 1, y + 1), (x, y - 1), (x, y - 3)):
                if min(u, v) >= 0:
                    win, loss = note(plies[u, v], win, loss)
            plies[x, y] = plies_from(win, loss)
    return plies[:, :n]


@compiled
def cycles(n):
    """Retrograde analysis, with the moves undone by hand. A draw keeps the depth -1."""
    plies, open_moves = np.full(n, -1, np.int32), np.zeros(n, np.int32)
    queue, count = np.empty(n, np.int32), 0
    for x in range(n):
        open_moves[x] = 3 if x else 1
        if max(x + 2, 2 * x) >= n:
            plies[x], queue[count] = 1, x
            count += 1
    done = 0
    while done < count:
        t = queue[done]
        for x in (t - 2, t + 1, t // 2 if t and t % 2 == 0 else -1):
            if 0 <= x < n and plies[x] < 0:
                open_moves[x] -= 1
                if plies[t] % 2 == 0 or open_moves[x] == 0:
                    plies[x], queue[count] = plies[t] + 1, x
                    count += 1
        done += 1
    return np.where(plies < 0, -1, (plies + 1) // 2)


@compiled
def move_count(n):
    plies = np.zeros((n, n), np.int32)  # The second axis is the number of moves made.
    for x in range(n - 1, 0, -1):
        for made in range(x):
            win, loss = note(0 if x + 1 >= n else plies[x + 1, made + 1], NONE, -1)
            if made % 3 == 0:
                win, loss = note(0 if 2 * x >= n else plies[2 * x, made + 1], win, loss)
            plies[x, made] = plies_from(win, loss)
    return plies[1:, 0]
