"""Keeps the table of a rule's words in the manual up to date: python -m tests.support.vocabulary"""

import re

from ledger.queries.rule_words import vocabulary
from tests.support.gm import ROOT

PAGE = ROOT / "docs" / "house-rules.md"


def refreshed():
    rows = [f"| {kind} | `{form}` | {meaning} | {when} |" for kind, form, meaning, when in vocabulary().rows]
    table = "\n".join(["| In | Write | Meaning | Only when |", "|---|---|---|---|", *rows])
    between = r"(?s)(?<=<!-- vocabulary -->\n).*(?=<!-- /vocabulary -->)"
    return re.sub(between, lambda found: f"{table}\n", PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(refreshed(), encoding="utf-8")
