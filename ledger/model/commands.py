"""What the GM asks for, with every name resolved. A command is stored, so that it can be decided again."""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union

from msgspec import UNSET, UnsetType

from ledger.model.book import Encounter, Entry, WanderingTable
from ledger.model.combatant import Absence, Item, Stance, Standing
from ledger.model.effects import Condition, Power, Span, Spell
from ledger.model.rulebook import Rulebook, SaveCategory
from ledger.model.value import Id, Value

Maneuver: TypeAlias = Literal["disarm", "break"]
MANEUVERS: tuple[Maneuver, ...] = ("disarm", "break")
Choice: TypeAlias = Literal["damage", "disarm", "break"]
Aim: TypeAlias = Literal["main", "offhand"]
Band: TypeAlias = Literal["short", "medium", "long"]


class Command(Value, frozen=True, tag_field="type"):
    pass


class Grasp(Value, frozen=True):
    """A change of what is in the hands. UNSET leaves a hand alone, and None empties it."""

    main: Item | UnsetType | None = UNSET
    offhand: Item | UnsetType | None = UNSET
    two_hands: bool | None = None


class HpChange(Value, frozen=True):
    """So much more or less than there is when the command is decided."""

    amount: str
    loss: bool = False


class Details(Value, frozen=True):
    """As much of a combatant as `add` or `set` was told."""

    sheet: dict[str, Any] = {}
    """Fields of the sheet, as JSON."""
    grasp: Grasp = Grasp()
    carry: tuple[Item, ...] = ()
    hp: str | None = None
    ac: int | None = None
    damage: str | None = None
    standing: Standing | None = None
    earned: int | None = None
    """XP so far."""


class Newcomer(Value, frozen=True, rename={"details": "particulars"}):
    name: str
    count: str | None
    details: Details


class Init(Command, frozen=True, tag="init"):
    name: str
    rules: Rulebook


class ChangeRules(Command, frozen=True, tag="rules"):
    changes: dict[str, Any]
    """What differs from the rules in force, as a JSON merge patch."""


class Add(Command, frozen=True, tag="add", rename={"newcomers": "recruits"}):
    newcomers: tuple[Newcomer, ...]


class Meet(Command, frozen=True, tag="meet"):
    """It holds every figure that the book gave."""

    newcomers: tuple[Newcomer, ...]
    room: str | None = None


class LoadBook(Command, frozen=True, tag="book load"):
    entries: tuple[Entry, ...]


class PlanRoom(Command, frozen=True, tag="plan"):
    title: str
    encounter: Encounter | None = None
    note: str | None = None


class DropRoom(Command, frozen=True, tag="plan drop"):
    title: str


class Set(Command, frozen=True, tag="set", rename={"details": "particulars"}):
    who: tuple[Id, ...]
    details: Details
    hp_change: HpChange | None = None
    max_hp_change: HpChange | None = None


class Reveal(Command, frozen=True, tag="reveal"):
    who: tuple[Id, ...]


class Wield(Command, frozen=True, tag="wield"):
    who: Id
    grasp: Grasp


class Leave(Command, frozen=True, tag="leave"):
    who: tuple[Id, ...]
    absence: Absence
    together: bool = False
    """They were named as a side."""


class Enter(Command, frozen=True, tag="enter"):
    who: tuple[Id, ...]


class StartSession(Command, frozen=True, tag="session start"):
    title: str = ""
    date: str | None = None


class EndSession(Command, frozen=True, tag="session end"):
    pass


class StartFight(Command, frozen=True, tag="fight start"):
    title: str = ""


class EndFight(Command, frozen=True, tag="fight end"):
    pass


class NextRound(Command, frozen=True, tag="round"):
    surprised: tuple[Id, ...] = ()


class Attack(Command, frozen=True, tag="attack"):
    attackers: tuple[Id, ...]
    targets: tuple[Id, ...]
    using: Item | None = None
    choice: Choice | None = "damage"
    """None leaves the choice until after the hit."""
    aim: Aim = "main"
    mod: int = 0
    ac_mod: int = 0
    damage_mod: int = 0
    maneuver_mod: int = 0
    damage: str | None = None
    times: int = 1
    range: Band | int | None = None
    cover: int = 0
    formation: bool = False
    kind: str | None = None
    defense_mod: int = 0
    element: str | None = None


class UsePower(Command, frozen=True, tag="use power"):
    who: Id
    power: str
    targets: tuple[Id, ...] = ()


class Then(Command, frozen=True, tag="then"):
    choice: Choice
    mod: int = 0
    aim: Aim | None = None


class TakeStance(Command, frozen=True, tag="stance"):
    who: Id
    stance: Stance


class Bandage(Command, frozen=True, tag="bandage"):
    who: Id
    by: Id | None = None


class Drop(Command, frozen=True, tag="drop"):
    who: Id
    hand: Aim = "main"


class PickUp(Command, frozen=True, tag="pickup"):
    who: Id
    item: Item | None = None


class Hurt(Command, frozen=True, tag="hurt"):
    who: tuple[Id, ...]
    amount: str
    by: Id | None = None
    save: SaveCategory | None = None
    half: bool = False
    element: str | None = None
    magic: bool = False
    save_mod: int = 0


class Heal(Command, frozen=True, tag="heal"):
    who: tuple[Id, ...]
    amount: str
    magic: bool = False
    by: Id | None = None


class Mark(Command, frozen=True, tag="mark"):
    who: tuple[Id, ...]
    condition: Condition
    lasts: Span | None = None
    save: SaveCategory | None = None
    save_mod: int = 0


class Unmark(Command, frozen=True, tag="unmark"):
    who: tuple[Id, ...]
    label: str


class Save(Command, frozen=True, tag="save"):
    who: tuple[Id, ...]
    category: SaveCategory
    mod: int = 0


class CheckMorale(Command, frozen=True, tag="morale"):
    who: tuple[Id, ...]
    mod: int = 0


class Wait(Command, frozen=True, tag="wait"):
    span: Span
    most_harms: int | None = None
    """How often it may deal damage. The limit is stored, so that a wait from before there was one still stands."""


class Prepare(Command, frozen=True, tag="prepare"):
    who: Id
    spells: tuple[Spell, ...]


class Cast(Command, frozen=True, tag="cast"):
    """It holds every figure that the book gave."""

    who: Id
    spell: Spell
    targets: tuple[Id, ...] = ()
    level: int | None = None
    scroll: bool = False
    lost: bool = False


class TurnUndead(Command, frozen=True, tag="turn"):
    who: Id
    targets: tuple[Id, ...]


class Explore(Command, frozen=True, tag="explore"):
    turns: int = 1
    table: WanderingTable | None = None


class Light(Command, frozen=True, tag="light"):
    who: Id
    source: Literal["torch", "lantern"] | None
    """None puts it out."""


class Rest(Command, frozen=True, tag="rest"):
    """A turn, unless it is a night or some days."""

    night: bool = False
    days: int = 0


class CheckSurprise(Command, frozen=True, tag="surprise"):
    pass


class React(Command, frozen=True, tag="react"):
    who: tuple[Id, ...]
    by: Id | None = None
    mod: int = 0


class Rally(Command, frozen=True, tag="rally"):
    who: tuple[Id, ...]


class Give(Command, frozen=True, tag="give"):
    who: tuple[Id, ...]
    count: int
    thing: str | Item
    """Something to count, or a weapon or shield to carry."""
    giver: Id | None = None


class UseItem(Command, frozen=True, tag="use item"):
    who: Id
    item: Power
    targets: tuple[Id, ...] = ()


class Award(Command, frozen=True, tag="award"):
    who: tuple[Id, ...] = ()
    """With nobody named, the living party on stage."""
    gp: int = 0
    xp: int = 0


class GainLevel(Command, frozen=True, tag="level"):
    who: Id


class Tally(Command, frozen=True, tag="tally"):
    who: tuple[Id, ...]
    word: str
    amount: int
    split: bool = False


class Roll(Command, frozen=True, tag="roll"):
    dice: str
    by: str | None = None
    """A combatant's id, or anyone else's name."""
    audience: Literal["gm", "players"] | None = None
    """With neither, it is as open as any other action."""


class Note(Command, frozen=True, tag="note"):
    text: str


class Tell(Command, frozen=True, tag="tell"):
    text: str


class Correct(Command, frozen=True, tag="correct"):
    """An undo, redo or amendment. It is about the log, so the rules never decide it."""


SET_UP = (
    Init,
    ChangeRules,
    LoadBook,
    PlanRoom,
    DropRoom,
    Add,
    Meet,
    Set,
    Reveal,
    Wield,
    Give,
    Prepare,
    Leave,
    Enter,
    StartSession,
    EndSession,
)
"""All else that the rules decide is play, and opens a session."""

if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
else:
    AnyCommand = Union[tuple(Command.__subclasses__())]  # noqa: UP007
