"""The docs' transcripts, run for real. `python -m tests.support.transcripts` brings their output up to date.

In a console block, `$ affray …` is a command and `> …` a line typed in the shell. What follows one is its output,
where a line of just … stands for any lines. A command with nothing after it need only succeed. A block that comes after
<!-- file: NAME --> is saved under that name. A page runs in an empty folder, with the examples beside it, and with
the seed 1 unless a line gives its own.
"""

import os
import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from ledger.readers.words.splitting import words
from tests.support.gm import ROOT, call

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)
_COMMAND = re.compile(r"^((?:\$ affray|>) .*)\n", re.MULTILINE)
RECEIPT = r"\d+(?:-[0-9a-f]{5}){4}"


def steady(text):
    """Without what differs from run to run."""
    return re.sub(r"\d{4}-\d\d-\d\d", "DATE", re.sub(RECEIPT, "RECEIPT", text)).replace("\\", "/")


def agrees(shown, printed):
    pieces = (r"(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in steady(shown).splitlines())
    return re.fullmatch("".join(pieces), steady(printed)) is not None


def refreshed(page):
    """The page with each output as it really is now."""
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
