"""The docs' transcripts, run for real. `python -m tests.support.transcripts` brings their output up to date.

In a console block, `$ affray …` is a command and `> …` a line typed in the shell. What follows one is its output,
where a line of just … stands for any lines. A command with nothing after it need only succeed. A block that comes after
<!-- file: NAME --> is saved under that name. A page runs in an empty folder, with the examples beside it, and with
the seed 1 unless a line gives its own. An `events` block is filled with the rows that the last action stored.
"""

import json
import os
import re
import shutil
import sqlite3
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path
from unittest import mock

from ledger.readers.words.splitting import words
from tests.support.gm import ROOT, call

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)
_COMMAND = re.compile(r"^((?:\$ affray|>) .*)\n", re.MULTILINE)
RECEIPT = r"\d+(?:-[0-9a-f]{5}){4}"


def steady(text):
    """Return the text without what differs from run to run."""
    return re.sub(r"\d{4}-\d\d-\d\d", "DATE", re.sub(RECEIPT, "RECEIPT", text)).replace("\\", "/")


def agrees(shown, printed):
    pieces = (r"(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in steady(shown).splitlines())
    return re.fullmatch("".join(pieces), steady(printed)) is not None


def last_stored():
    """Return the rows that the last command wrote: seq, action.version, and the event without its empty fields."""
    with closing(sqlite3.connect("campaign.affray")) as database:
        records = [json.loads(body) for (body,) in database.execute("SELECT body FROM events ORDER BY seq")]
    start = max(record["seq"] for record in records[:-1] if record["ends"])
    rows = []
    for record in records[start:]:
        event = {name: value for name, value in record["event"].items() if name not in ("type", "v")}
        head = f"{record['seq']:>2}  #{record['action']}.{record['version']}  {record['event']['type']:<12}"
        rows += textwrap.wrap(head + _plain(event)[1:-1], 120, subsequent_indent=" " * len(head))
    return "".join(f"{row}\n" for row in rows)


def _plain(value):
    if isinstance(value, dict):
        kept = {name: _plain(each) for name, each in value.items() if each or name == "passed"}
        return "{" + ", ".join(f"{name}={each}" for name, each in kept.items() if each != "{}") + "}"
    return f"[{', '.join(map(_plain, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def refreshed(page):
    """Return the page with each output as it really is now."""
    shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    receipts = []

    def run(command, shown):
        line = re.sub(RECEIPT, receipts[-1] if receipts else "", re.sub(r"^\$ affray |^> |\s+# .*", "", command))
        with mock.patch("ledger.app.campaign.fresh_seed", lambda: "1"):
            result = call(words(line))
        printed = "".join(f"{each.rstrip()}\n" for each in (result.out + result.err).splitlines())
        receipts.extend(re.findall(RECEIPT, printed))
        assert result.status == 0 or "Error: " in shown, f"{command}\n{printed}"
        return shown if not shown or agrees(shown, printed) else printed

    def block(found):
        name, language, body = found.groups()
        if name:
            Path(name).write_text(body, encoding="utf-8")
        if language == "events":
            return f"```events\n{last_stored()}```"
        if language != "console":
            return found[0]
        before, *parts = _COMMAND.split(body)
        assert not before, f"not a command: {before}"
        ran = (f"{command}\n{run(command, shown)}" for command, shown in zip(parts[::2], parts[1::2], strict=True))
        return f"```console\n{''.join(ran)}```"

    return _BLOCK.sub(block, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            page.write_text(refreshed(page), encoding="utf-8")
            os.chdir(ROOT)
