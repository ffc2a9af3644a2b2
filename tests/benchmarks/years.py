"""A campaign of many years, by real play: monsters from the book, spells, and an amendment in every session."""

from random import Random

from ledger.app.app import App
from tests.support.players import evening_line, obey

_MONSTERS = ["orc --count 4", "goblin --count 6", "gnoll --count 3", "ghoul --count 2", "skeleton --count 4", "ogre"]
_SPELLS = ['ael "magic missile" {foe}', "ael sleep foes", 'odo "cure light wounds" brom']
_TRIES = 3


def _line(state, random):
    if not state.fight.open and (marked := next((one for one in state.on_stage.values() if one.marks), None)):
        return f"unmark {marked.name} {marked.marks[0].label}"
    line = evening_line(state, random)
    if line.startswith("add") and "--class" not in line:
        return f"meet {random.choice(_MONSTERS)}"
    if line.startswith("tally"):
        return "award --gp 20"
    if line.startswith(("attack Ael", "attack Odo")) and random.random() < 0.2:
        return f"cast {random.choice(_SPELLS)}".format(foe=line.split()[2])
    return line


def _amend(app, random, attacks, note):
    """Amend an attack of that evening if what followed can still stand, and otherwise void its opening note."""
    tried = random.sample(attacks, min(_TRIES, len(attacks)))
    lines = [f"amend {action} -d hit={random.randint(2, 19)} --roll-missing --yes" for action in tried]
    assert any(obey(app, line) for line in [*lines, f"amend {note} --void --yes"])


def play_years(path, events, amended=True):
    """Play whole sessions until the log has that many events. Return the accepted lines, less the amendments."""
    random, app, taken = Random(1), App(str(path), seed=1), ["init"]

    def play(line):
        if was_taken := obey(app, line):
            taken.append(line)
        return was_taken

    if not path.exists():
        obey(app, "init")
    log = app.campaign.log
    with log.writing():
        while log.head().seq < events:
            play("rest night")
            play("note They set out.")
            note, attacks = log.head().action, []
            while (line := _line(app.campaign.state(), random)) != "session end":
                if play(line) and line.startswith("attack"):
                    attacks.append(log.head().action)
                    if random.random() < 0.03 and play("undo"):
                        attacks.pop()
            if amended:
                _amend(app, random, attacks, note)
            play("session end")
    app.close()
    return taken
