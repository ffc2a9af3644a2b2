"""Players know who is surprised only from rolls that they saw."""

import pytest

FOES_CAUGHT, NOBODY_CAUGHT = "surprise -d party=6 -d foes=1", "surprise -d party=6 -d foes=6"
HIDDEN_CABAL = "add Lurker --hp 5 --side cabal --secret\nsurprise -d party=6 -d foes=6 -d cabal=1"


@pytest.mark.parametrize(
    ("script", "true", "known"),
    [
        (FOES_CAUGHT, ["foes"], ["foes"]),
        (f"{FOES_CAUGHT} --secret", ["foes"], []),
        (f"{FOES_CAUGHT}\n{NOBODY_CAUGHT} --secret", [], ["foes"]),
        (f"{FOES_CAUGHT}\n{NOBODY_CAUGHT}", [], []),
        (f"{FOES_CAUGHT}\nundo", [], []),
        (f"{FOES_CAUGHT}\nround", [], []),
        (f"{FOES_CAUGHT}\nwait 1 turn", [], []),
        (f"fight start\n{FOES_CAUGHT}\nfight end", [], []),
        (f"{FOES_CAUGHT}\nset orc secret=yes", ["foes"], []),
        (HIDDEN_CABAL, ["cabal"], []),
        (f"{HIDDEN_CABAL}\nset lurker secret=no", ["cabal"], []),
    ],
)
def test_who_is_surprised(duel, script, true, known):
    duel.play(script)
    for line, sides in (("status", true), ("status --players", known)):
        assert [each["name"] for each in duel.json(line)["due"] if each["kind"] == "surprise"] == sides
