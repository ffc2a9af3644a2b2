import signal
import subprocess
import sys
from itertools import count

import pytest
from sqlalchemy import Engine, event

from analytics.warehouse.loading import warehouse
from ledger.app.app import App
from ledger.cli import main
from ledger.cli.shell import ShellSession
from ledger.queries.audience.view import View
from tests.support.gm import ENVIRONMENT, GM


def cut_into(gm, line, at):
    """Type the line in a shell, with Ctrl-C during that SQL statement, and play on. Return True if it got that far."""
    shell, typed, statements = ShellSession(App(str(gm.path))), [line, "note on", "quit"], count()
    struck = []

    def strike(*_):
        if len(typed) == 2 and next(statements) == at:
            struck.append(at)
            raise KeyboardInterrupt

    event.listen(Engine, "do_execute", strike)
    try:
        shell.listen(lambda: typed.pop(0))
    finally:
        event.remove(Engine, "do_execute", strike)
    assert shell.app.campaign.state() == GM(gm.path).open().history().state()
    shell.app.close()
    return bool(struck)


@pytest.mark.parametrize("line", ["tally brom gp 1", "undo", "amend 3 --before --yes -- note x", "audit", "hurt zed 1"])
def test_the_shell_plays_on_after_ctrl_c_in_any_statement_and_says_truly_what_was_saved(duel, capsys, line):
    duel("note first")
    start = duel.path.read_bytes()
    for at in count():
        duel.path.write_bytes(start)
        if not cut_into(duel, line, at):
            break
        said, saved = capsys.readouterr(), duel.open().log.head().action > 5
        assert "Note: on" in said.out
        assert ("Saved before the interruption" if saved else "nothing was recorded") in said.err
    assert at > 2


def test_ctrl_c_while_duckdb_counts_is_a_ctrl_c(duel, ctrl_c):
    with pytest.raises(KeyboardInterrupt), warehouse(View(duel.open().history())) as db:
        ctrl_c.start()
        while True:
            db.execute("SELECT sum(hash(range)) FROM range(5000000)")


def test_ctrl_c_while_starting_up_is_no_traceback(monkeypatch):
    monkeypatch.setattr(main, "run", lambda arguments: signal.default_int_handler(signal.SIGINT, None))
    monkeypatch.setattr(main, "prepare_streams", lambda: None)
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    monkeypatch.setattr(main.gc, "set_threshold", lambda objects: None)
    with pytest.raises(SystemExit, match="130"):
        main.main()


# Sends a real Ctrl-C from inside DuckDB's compiled module, at the first import that it makes as it loads.
_CUT_INTO_DUCKDB = """
import signal, sys
from ledger.cli.main import main

imports = []

def strike(event, arguments):
    if event == "import" and (imports or arguments[0].endswith(("_duckdb", "duckdb.duckdb")) and arguments[1]):
        imports.append(arguments[0])
        if len(imports) == 2:
            signal.raise_signal(signal.SIGINT)

sys.addaudithook(strike)
main()
"""


def test_ctrl_c_while_duckdb_loads_is_a_ctrl_c(duel):
    command = [
        sys.executable,
        "-c",
        _CUT_INTO_DUCKDB,
        "-c",
        duel.path,
        "sql",
        "SELECT sum(hash(range)) FROM range(9999999999)",
    ]
    done = subprocess.run(command, capture_output=True, text=True, env=ENVIRONMENT)
    assert (done.returncode, done.stderr.splitlines()[0]) == (130, "Error: Interrupted.")
