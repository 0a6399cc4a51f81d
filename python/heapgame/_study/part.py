"""One part of a study, as a description that any process can carry out."""

import uuid
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from heapgame._options import Options
from heapgame._study.family import Columns, Family, solved
from heapgame._study.folder import Folder
from heapgame._study.grid import Grid
from heapgame._study.record import Record


@dataclass(frozen=True, eq=False)
class Part:
    folder: Folder
    record: Record
    number: int
    family: Family
    grid: Grid
    options: Options
    # Dask answers a task that it has seen before from memory, and would not write a lost part anew.
    ticket: uuid.UUID = field(default_factory=uuid.uuid4)

    def solve(self) -> Iterator[Columns]:
        return solved(self.family, self.grid, self.record.types, self.options)

    def save(self, pieces: Iterable[Columns]) -> None:
        self.folder.save(self.record, self.number, pieces)

    def is_saved(self) -> bool:
        """Another caller, or a worker that was given up for lost, may have done it meanwhile."""
        return self.folder.part(self.number).exists()

    def carry_out(self) -> None:
        if not self.is_saved():
            self.save(self.solve())
