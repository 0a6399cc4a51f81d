"""Redraw the pictures of the README and the manual: python docs/images/make.py [FOLDER]"""

import sys
from pathlib import Path

import heapgame as hg


def main(folder: Path) -> None:
    tree = hg.Game(["+1", "*2"], end="x >= 22").at(8).strategy()
    tree.graph(sideways=True).save(folder / "tree.svg", overwrite=True)
    hg.solve(16, 1, 3, 2).graph(sideways=True).save(folder / "graph.svg", overwrite=True)
    plots = {
        "heat-map": hg.sweep(n=1000, a=range(1, 101), b=range(1, 101), d=2).plot("vanya_share"),
        "wrapped": hg.solve(400, 3, 5, 2).plot(1, 223, wrap=16),
    }
    for name, ax in plots.items():
        ax.figure.savefig(folder / f"{name}.png", dpi=80, metadata={"Software": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
