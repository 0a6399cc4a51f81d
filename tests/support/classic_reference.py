"""The classic game, straight from its statement."""

from functools import cache, cached_property

WIN = "Win"


class Reference:
    def __init__(self, n, a, b, d):
        self.n = n
        self.petya, self.kept = set(), {}
        for heap in reversed(range(1, n)):
            heaps = [heap + a, heap + b, heap * d]
            if heap % 2 == 0:
                heaps.append(heap + heap // 2)
            moves = {after if after < n else WIN for after in heaps}
            winning = {after for after in moves if after not in self.petya}
            if winning:
                self.petya.add(heap)
            self.kept[heap] = sorted(winning or moves, key=self.number)
        self.vanya = [heap for heap in range(1, n) if heap not in self.petya]
        self.colors = [0] + [1 if heap in self.petya else -1 for heap in range(1, n)]
        self.degree_sum = sum(len(self.kept[heap]) for heap in self.petya)

    def number(self, vertex):
        return self.n if vertex == WIN else vertex

    @cached_property
    def edges(self):
        return sorted([heap, self.number(to)] for heap, kept in self.kept.items() for to in kept)

    @cached_property
    def trajectory(self):
        best = {WIN: [WIN]}
        for heap in reversed(range(1, self.n)):
            best[heap] = [heap, *self.first_longest(best[after] for after in self.kept[heap])]
        return self.first_longest(best.values())

    def first_longest(self, paths):
        return min(paths, key=lambda path: (-len(path), self.number(path[0])))

    @cached_property
    def trajectories(self):
        """Every path is listed, so this is for small games only."""

        @cache
        def paths(vertex):
            if vertex == WIN:
                return [[WIN]]
            return [[vertex, *path] for after in self.kept[vertex] for path in paths(after)]

        every = [path for start in [*range(1, self.n), WIN] for path in paths(start)]
        longest = max(map(len, every))
        return [path for path in every if len(path) == longest]

    @cached_property
    def figures(self):
        start = self.trajectory[0] if self.n > 1 else 0
        return len(self.petya), len(self.vanya), self.degree_sum, len(self.trajectory), start

    @cached_property
    def answer(self):
        lines = [len(self.petya), self.degree_sum], self.vanya, self.trajectory
        return "".join(" ".join(map(str, line)) + "\n" for line in lines)
