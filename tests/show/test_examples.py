"""The example notebooks run, and the manual's pictures can be made again."""

import runpy
import sys

import matplotlib.pyplot as plt
import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from support.pictures import svg_texts
from support.processes import ROOT

IMAGES = ROOT / "docs" / "images"


@pytest.mark.parametrize("name", ["tour", "win-patterns"])
def test_a_notebook_runs(name, tmp_path, monkeypatch):
    notebook = nbformat.read(ROOT / "examples" / f"{name}.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"
    monkeypatch.delenv("MPLBACKEND")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    # With no folders to search, the only kernel is this interpreter.
    kernel = AsyncKernelManager(ip="127.0.0.1", connection_file=str(tmp_path / "kernel.json"))
    kernel.kernel_spec_manager.kernel_dirs = []
    client = NotebookClient(notebook, km=kernel, timeout=300)
    client.execute(cwd=str(tmp_path), cleanup_kc=True)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [out.text for out in outputs if "warning" in out.get("text", "").lower()] == []
    assert {"text/html", "image/png"} <= {kind for out in outputs for kind in out.get("data", {})}


def test_the_script_makes_every_picture_of_the_manual(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["make.py", str(tmp_path)])
    runpy.run_path(str(IMAGES / "make.py"), run_name="__main__")
    plt.close("all")
    kept = {path.name for path in IMAGES.iterdir() if path.suffix in (".svg", ".png")}
    assert {path.name for path in tmp_path.iterdir()} == kept
    for made in tmp_path.glob("*.svg"):
        assert svg_texts(made.read_bytes()) == svg_texts((IMAGES / made.name).read_bytes())
