"""Writes the golden campaign of the next release afresh, from its script: python -m tests.release.unreleased

Once that release is out, its campaign is never written again, and a new script takes this one's place.
"""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.pins import GOLDEN
from tests.support.gm import GM

SCRIPT = Path(__file__).with_name("ferry.txt")

with TemporaryDirectory() as folder:
    gm, golden = GM(Path(folder) / "ferry.affray"), GOLDEN / SCRIPT.stem
    gm(["--seed", "1", "run", SCRIPT])
    gm(["export", "-o", gm.path.with_suffix(".jsonl")])
    looks = {look: gm.json(look) for look in ("verify", "status")}
    golden.with_suffix(".json").write_text(json.dumps(looks) + "\n", encoding="utf-8")
    for suffix in (".affray", ".jsonl"):
        shutil.copy(gm.path.with_suffix(suffix), golden.with_suffix(suffix))
