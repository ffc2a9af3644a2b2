"""Defines the facts of a session. Everyone in them is as the view gave them, so a foe may have no figures."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from ledger.core.sides import Clash
from ledger.core.transition import GameTransition
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.rulebook import TURNS_IN_A_DAY
from ledger.model.state import State

MomentKind: TypeAlias = Literal[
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
RulingKind: TypeAlias = Literal["dispute", "amendment", "rules", "answer", "overruled", "set"]
FightOutcome: TypeAlias = Literal["won", "lost", "retreat", "undecided", "open"]


@dataclass
class StoryMoment:
    """Something worth telling. `wording.moments.sentence` puts it in words."""

    kind: MomentKind
    who: Combatant | None
    """Who brought it about."""
    targets: tuple[Combatant, ...]
    """Whom it befell, as it left them. Only a spell can have none."""
    what: str = ""
    """The weapon, spell or power, or else the GM's label."""
    cause: str = ""
    """A cause from the `damage` view, or "morale". For a spell it is "damage", "healing", "lost" or "in vain"."""
    condition: str = ""
    amount: int = 0
    """The damage or healing, the hit points left for "near", the new level, or the levels drained."""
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
        """Return True if it befell the party or its friends."""
        return bool(self.targets) and (self.targets[0].side == PARTY or self.befell_a_friend)

    @property
    def good(self) -> bool:
        """Return True if it was good for the party."""
        if self.kind == "spell":
            return self.who is not None and (self.who.side == PARTY) != (self.cause in ("lost", "in vain"))
        return self.befell_ours == (self.kind in ("save", "level", "revival", "turncoat"))


@dataclass
class Score:
    """What one combatant did and suffered."""

    dealt: int = 0
    taken: int = 0
    rolls: int = 0
    """The number of attack rolls. A blow that needed none is not counted."""
    hits: int = 0
    expected: float | None = 0.0
    """The hits that the odds would give, or None if the audience may not know the chance of one of the rolls."""


@dataclass
class Fight:
    """A fight, or the part of one that fell in a single session."""

    number: int
    title: str
    """It is empty if the fight has no title."""
    action: int
    resumed: bool
    """True if it began in an earlier session."""
    last_round: int = 0
    outcome: FightOutcome = "open"
    on_stage: dict[Id, Combatant] = field(default_factory=dict)
    """Everyone who took part, as it left them. All who are unseen are one SOMETHING."""
    sides: dict[Id, str] = field(default_factory=dict)
    """The side on which each came into it. A foe who was charmed by then is among the allies."""
    clashes: set[Clash] = field(default_factory=set)
    unseen: dict[int, frozenset[Id]] = field(default_factory=dict)
    """For each action with SOMETHING in it, whom that has turned out to be."""
    foes: list[Id] = field(default_factory=list)
    """The party's enemies in it, which leaves out allies and bystanders."""
    fates: dict[Id, Fate] = field(default_factory=dict)
    """What became of each, including what was done to the beaten after the fight."""
    moments: list[StoryMoment] = field(default_factory=list)
    turning_point: StoryMoment | None = None
    scores: dict[Id, Score] = field(default_factory=dict)
    hp: dict[Id, list[tuple[int, int]]] = field(default_factory=dict)
    """Pairs of step and hit points for each whose figures are known, from their arrival and after each step."""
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


class StoryNote(NamedTuple):
    """Something that the GM wrote or told."""

    action: int
    text: str
    secret: bool


@dataclass
class Interval:
    """Time that passed between two other parts of the story."""

    turns: int
    miles: int = 0

    @property
    def days(self) -> int:
        return self.turns // TURNS_IN_A_DAY


class RulingSummary(NamedTuple):
    """A ruling or a correction that the report lists."""

    action: int
    kind: RulingKind
    text: str
    """The log's own words for it."""
    has_reason: bool


class Casting(NamedTuple):
    """One spell that was cast, or lost in the casting."""

    action: int
    who: Combatant
    spell: str
    lost: bool


class Character(NamedTuple):
    """A member of the party, with their XP."""

    one: Combatant
    """The combatant as the session left them."""
    gained: int
    """The XP gained in the session, without any that was brought from before or drained."""
    xp: int
    next_level_at: int | None


class Passage(NamedTuple):
    """The steps of a fight, or of the stretch between two fights."""

    fight: Fight | None
    steps: list[GameTransition]


@dataclass
class Gains:
    """What the party gained and spent, without what only changed hands among its members."""

    xp: Counter[Id] = field(default_factory=Counter)
    treasure: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)
    finds: Counter[str] = field(default_factory=Counter)
    """Things given that are more than supplies, such as potions and magic weapons."""
    other: Counter[str] = field(default_factory=Counter)
    """Tallies of anything else, such as favours."""


@dataclass
class Session:
    """All the facts of one session."""

    number: int
    end: State
    """The state when play stopped."""
    receipt: str = ""
    """The receipt that `session end` printed, or else that of the log's head."""
    title: str = ""
    date: str = ""
    """It is empty if the session has not begun."""
    party: list[Character] = field(default_factory=list)
    """The members who were there, with or without a player."""
    story: list[StoryNote | Fight | StoryMoment | Interval] = field(default_factory=list)
    """The parts of the story in order. The moments here are those outside any fight."""
    fallen: list[Combatant] = field(default_factory=list)
    """The members of the party who died and stayed dead."""
    slain: list[Combatant] = field(default_factory=list)
    """The party's enemies who died and stayed dead."""
    prisoners: list[Combatant] = field(default_factory=list)
    spells: list[Casting] = field(default_factory=list)
    gains: Gains = field(default_factory=Gains)
    scores: dict[Id, Score] = field(default_factory=dict)
    """Each combatant's score, in fights and out of them."""
    people: dict[Id, Combatant] = field(default_factory=dict)
    """Everyone who was on stage, as last seen."""
    rulings: list[RulingSummary] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)

    @property
    def campaign(self) -> str:
        return self.end.name

    @property
    def name(self) -> str:
        return f"Session {self.number}: {self.title}" if self.title else f"Session {self.number}"

    @property
    def fights(self) -> list[Fight]:
        return [each for each in self.story if isinstance(each, Fight)]

    @property
    def notes(self) -> list[StoryNote]:
        return [each for each in self.story if isinstance(each, StoryNote)]

    @property
    def moments(self) -> list[StoryMoment]:
        """Return every moment in order, in fights and out of them."""
        parts = (each.moments if isinstance(each, Fight) else [each] for each in self.story)
        return [each for part in parts for each in part if isinstance(each, StoryMoment)]
