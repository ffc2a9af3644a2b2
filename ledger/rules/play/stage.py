"""`leave` and `enter`, and revealing those who have gone."""

from ledger.model.commands import Enter, Leave, Reveal
from ledger.model.events import Left, Returned, Revealed
from ledger.model.refusal import Refusal
from ledger.rules.core.scene import Scene


def leave(scene: Scene, command: Leave) -> None:
    for one in map(scene.who, command.who):
        scene.emit(Left(one.id, command.absence, command.together))


def enter(scene: Scene, command: Enter) -> None:
    for who in command.who:
        if who not in scene.state.offstage:
            raise Refusal(f"{scene.who(who).name} is already on stage.", "`status` shows who is.")
        scene.emit(Returned(who))


def reveal(scene: Scene, command: Reveal) -> None:
    for who in command.who:
        if (name := scene.state.secrets.names.get(who)) is None:
            raise Refusal(f"The combatant added by action #{who.partition('.')[0]} is no secret.", "Leave them be.")
        scene.emit(Revealed(who, name))
