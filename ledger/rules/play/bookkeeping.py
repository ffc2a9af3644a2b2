"""`tally`, `roll`, `note` and `tell`: things written down that no rule judges."""

from ledger.dice.cup import Ask
from ledger.dice.notation import parse
from ledger.model.commands import Note, Roll, Tally, Tell
from ledger.model.events import Noted, Tallied
from ledger.rules.core.scene import Scene


def tally(scene: Scene, command: Tally) -> None:
    members = [scene.who(who) for who in command.who]
    members = [one for one in members if not one.dead] or members
    share, over = divmod(abs(command.amount), len(members)) if command.split else (abs(command.amount), 0)
    for one in members:
        scene.emit(Tallied(one.id, command.word, share if command.amount > 0 else -share))
    if over:
        scene.note(f"{over} {command.word} left over, and not tallied.")


def roll(scene: Scene, command: Roll) -> None:
    one = scene.state.find(command.by)
    scene.ask(Ask("roll", command.by, one.name if one else command.by or "", parse(command.dice)))


def note(scene: Scene, command: Note | Tell) -> None:
    scene.emit(Noted(command.text))
