"""What every command has in common."""

import pytest

import heapgame as hg
from heapgame._cli import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("flag", "shown"), [("--help", "usage:"), ("--version", hg.__version__)])
def test_help_and_version(command, flag, shown, capsys):
    with pytest.raises(SystemExit) as leaving:
        main([command, flag])
    assert leaving.value.code == 0
    assert shown in capsys.readouterr().out


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    def exhaust(_):
        raise MemoryError

    monkeypatch.setattr("heapgame._cli.solve.run", exhaust)
    assert main(["solve", "16", "1", "3", "2"]) == 2
    assert "too little memory" in capsys.readouterr().err
