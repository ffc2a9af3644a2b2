"""The facts of a session. Everyone in them is as the view gave them, so a foe may have no figures."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ledger.history.fold import Step
from ledger.model.combatant import PARTY, Combatant
from ledger.model.rulebook import TURNS_IN_A_DAY
from ledger.model.state import State
from ledger.model.value import Id
from ledger.rules.sides import Clash

Kind: TypeAlias = Literal[
    "death",  # of one of the party
    "kill",  # of anyone else
    "knockout",
    "collapse",
    "hold",  # a condition laid on an enemy, or one that stops its bearer fighting
    "rout",
    "turning",
    "spell",  # one that did none of the above
    "save",
    "near",  # one of the party is left with very few hit points
    "blow",  # a fight's hardest
    "disarm",
    "break",
    "breakage",
    "drain",
    "level",
    "revival",
    "capture",
    "turncoat",
]
Fate: TypeAlias = Literal["up", "dead", "captive", "fled", "unconscious", "held", "charmed", "left", "changed sides"]
RulingKind: TypeAlias = Literal["amendment", "rules", "answer", "overruled", "set"]
Outcome: TypeAlias = Literal["won", "lost", "retreat", "undecided", "open"]


@dataclass
class Moment:
    """Something worth telling. `telling.moments.sentence` puts it in words."""

    kind: Kind
    who: Combatant | None
    """Who brought it about."""
    targets: tuple[Combatant, ...]
    """Whom it befell, as it left them. Only a spell can have none."""
    what: str = ""
    """The weapon, spell or power, or else the GM's label."""
    cause: str = ""
    """As in the `damage` view, or "morale"; for a spell, "damage", "healing", "lost" or "in vain"."""
    condition: str = ""
    amount: int = 0
    """Damage or healing; hit points left, if near; the new level; or levels drained."""
    chance: float | None = None
    action: int = 0
    round: int | None = None
    step: int = 0
    """Its place in its fight, on the same scale as `Fight.hp`."""
    weight: float = 0
    """How much it mattered: about 10 for a goblin's death, and 100 for a character's."""
    befell_a_friend: bool = False
    """Its targets are not of the party, and yet are no enemies of it."""

    @property
    def befell_ours(self) -> bool:
        return bool(self.targets) and (self.targets[0].side == PARTY or self.befell_a_friend)

    @property
    def good(self) -> bool:
        """For the party."""
        if self.kind == "spell":
            return self.who is not None and (self.who.side == PARTY) != (self.cause in ("lost", "in vain"))
        return self.befell_ours == (self.kind in ("save", "level", "revival", "turncoat"))


@dataclass
class Score:
    """What one combatant did and suffered."""

    dealt: int = 0
    taken: int = 0
    rolls: int = 0
    """Attack rolls. A blow that needed none is not counted."""
    hits: int = 0
    expected: float | None = 0.0
    """Hits, by the odds. None if the audience may not know the chance of one of the rolls."""


@dataclass
class Fight:
    """As much of it as fell in one session."""

    number: int
    title: str
    """Empty if it has none."""
    action: int
    resumed: bool
    """It began in an earlier session."""
    last_round: int = 0
    outcome: Outcome = "open"
    cast: dict[Id, Combatant] = field(default_factory=dict)
    """Everyone who took part, as it left them. All who are unseen are one SOMETHING."""
    sides: dict[Id, str] = field(default_factory=dict)
    """The side on which each came into it. A foe who was charmed by then is among the allies."""
    clashes: set[Clash] = field(default_factory=set)
    unseen: dict[int, frozenset[Id]] = field(default_factory=dict)
    """For each action with SOMETHING in it, whom that has turned out to be."""
    foes: list[Id] = field(default_factory=list)
    """The party's enemies in it, as against its allies and bystanders."""
    fates: dict[Id, Fate] = field(default_factory=dict)
    """With what was done to the beaten afterwards."""
    moments: list[Moment] = field(default_factory=list)
    turning_point: Moment | None = None
    scores: dict[Id, Score] = field(default_factory=dict)
    hp: dict[Id, list[tuple[int, int]]] = field(default_factory=dict)
    """For those whose figures are known: (step, hit points), from where they came in and after each step."""
    round_starts: dict[int, int] = field(default_factory=dict)
    """The step at which each round began."""
    steps: int = 0

    @property
    def party(self) -> list[Id]:
        return [who for who, side in self.sides.items() if side == PARTY]

    @property
    def over(self) -> bool:
        return self.outcome != "open"

    @property
    def name(self) -> str:
        return self.title or f"Fight {self.number}"


class Note(NamedTuple):
    action: int
    text: str
    secret: bool


@dataclass
class Interval:
    """Time that passed between two other parts of the story."""

    turns: int

    @property
    def days(self) -> int:
        return self.turns // TURNS_IN_A_DAY


class Ruling(NamedTuple):
    action: int
    kind: RulingKind
    text: str
    """As the log tells it."""
    has_reason: bool


class Casting(NamedTuple):
    action: int
    who: Combatant
    spell: str
    lost: bool


class Character(NamedTuple):
    one: Combatant
    """As the session left them."""
    gained: int
    """XP, without any that was brought from before or drained."""
    xp: int
    next_level_at: int | None


class Passage(NamedTuple):
    """A fight, or the stretch between two."""

    fight: Fight | None
    steps: list[Step]


@dataclass
class Gains:
    """The party's, without what only changed hands among them."""

    xp: Counter[Id] = field(default_factory=Counter)
    treasure: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    finds: Counter[str] = field(default_factory=Counter)
    """Things given that are not mere supplies: potions, magic weapons."""
    other: Counter[str] = field(default_factory=Counter)
    """Tallies of anything else, such as favours."""


@dataclass
class Session:
    number: int
    end: State
    """Where play stopped."""
    receipt: str = ""
    """The one that `session end` printed, or else the log's head."""
    title: str = ""
    date: str = ""
    """Empty if it has not begun."""
    party: list[Character] = field(default_factory=list)
    """Those who were there, with or without a player."""
    story: list[Note | Fight | Moment | Interval] = field(default_factory=list)
    """In order. These moments are the ones outside any fight."""
    fallen: list[Combatant] = field(default_factory=list)
    slain: list[Combatant] = field(default_factory=list)
    """These two died and stayed dead: of the party, and of its enemies."""
    prisoners: list[Combatant] = field(default_factory=list)
    spells: list[Casting] = field(default_factory=list)
    gains: Gains = field(default_factory=Gains)
    scores: dict[Id, Score] = field(default_factory=dict)
    """In fights and out of them."""
    people: dict[Id, Combatant] = field(default_factory=dict)
    """Everyone who was on stage, as last seen."""
    rulings: list[Ruling] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    @property
    def campaign(self) -> str:
        return self.end.name

    @property
    def fights(self) -> list[Fight]:
        return [each for each in self.story if isinstance(each, Fight)]

    @property
    def notes(self) -> list[Note]:
        return [each for each in self.story if isinstance(each, Note)]

    @property
    def moments(self) -> list[Moment]:
        """All of them, in order."""
        parts = (each.moments if isinstance(each, Fight) else [each] for each in self.story)
        return [each for part in parts for each in part if isinstance(each, Moment)]
