"""`book load`, `plan` and `meet`."""

from ledger.model.commands import Add, DropRoom, LoadBook, Meet, PlanRoom
from ledger.model.events import EntriesLoaded, RoomDropped, RoomMet, RoomPlanned
from ledger.model.refusal import Refusal
from ledger.rules.core.scene import Scene
from ledger.rules.play import sheets


def load_book(scene: Scene, command: LoadBook) -> None:
    scene.emit(EntriesLoaded(entries=command.entries))


def plan_room(scene: Scene, command: PlanRoom) -> None:
    scene.emit(RoomPlanned(title=command.title, encounter=command.encounter, note=command.note))


def drop_room(scene: Scene, command: DropRoom) -> None:
    if command.title not in scene.state.rooms:
        raise Refusal(f'Nothing is planned as "{command.title}".', "`plan` lists the rooms.")
    scene.emit(RoomDropped(command.title))


def meet(scene: Scene, command: Meet) -> None:
    if command.room in scene.state.rooms:
        scene.emit(RoomMet(command.room))
    sheets.add(scene, Add(command.newcomers))
