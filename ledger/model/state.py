"""The state of a campaign. It is only ever made by replaying events."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from ledger.kernel.events import OrderKey
from ledger.kernel.refusal import Refusal
from ledger.kernel.values import Value
from ledger.model.attack import PendingHit
from ledger.model.book import Entry, Room
from ledger.model.combatant import Combatant, Item
from ledger.model.disputes import Dispute
from ledger.model.ids import Id
from ledger.model.money import Coins
from ledger.model.rulebook import TURNS_IN_A_DAY, Rulebook

FoeHealth: TypeAlias = Literal["nothing", "words", "figures"]


class Chapter(Value, frozen=True):
    """The latest session, or the latest fight."""

    number: int = 0
    open: bool = False
    title: str = ""
    secret: bool = False
    date: str | None = None


class Round(Value, frozen=True):
    """The current round of a fight. Its number is 0 outside one."""

    number: int = 0
    initiative: tuple[tuple[str, int], ...] = ()
    order: tuple[tuple[Id, ...], ...] = ()
    sitting_out: frozenset[Id] = frozenset()
    """The surprised, and those who lose the round to binding their wounds."""
    acted: frozenset[Id] = frozenset()
    engaged: frozenset[Id] = frozenset()
    """Those who have attacked or been attacked."""
    felled_by: dict[Id, Id | None] = {}
    hurt: frozenset[Id] = frozenset()
    """Since its order was set, as are the failed saves."""
    failed_a_save: frozenset[Id] = frozenset()


class Belongings(Value, frozen=True):
    """What the players believe that someone has."""

    tallies: dict[str, int]
    items: dict[str, int]
    carried: tuple[Item, ...]
    spells_known: bool = True
    """False while their list of spells is one that was prepared in secret."""


class Secrets(Value, frozen=True):
    """What is being kept from the players. It outlives those whom it is about, since it bears on the past."""

    names: dict[Id, str] = {}
    """The names of those who are secret, or were until they were written out."""
    revealed: frozenset[Id] = frozenset()
    """Those whose past may be told, though they were secret then."""
    turncoats: frozenset[Id] = frozenset()
    """Those who have left the party, and whose figures are a foe's."""
    unmet: frozenset[Id] = frozenset()
    """Foes who have not yet been on stage during open play."""
    withdrawn: dict[Id, OrderKey] = {}
    """Where such a foe was last sent off stage, or made secret. Until then they were only being prepared."""
    left_out: tuple[Id, ...] = ()
    """Those whom only a secret condition kept out of the latest round's order."""
    acted: frozenset[Id] = frozenset()
    """Those whose only action this round was secret."""
    waiting_hit: bool = False
    """The hit that waits for its choice was secret."""
    belongings: dict[Id, Belongings] = {}
    """What players believe, for anyone whose belongings were ever changed in secret."""
    attacks_seen: dict[Id, tuple[str, ...]] = {}
    """The natural attacks that each foe has made in the open."""
    rulebook: Rulebook | None = None
    """The rules without their secret changes. None if there have been none."""
    fund: Coins | None = None
    """What players believe is in the party's fund. None if it has never changed in secret."""
    rule_changes: int = 0
    """How many changes of rules were secret."""
    surprised: tuple[str, ...] = ()
    """The sides that are surprised, going only by the rolls that the players saw."""
    struck_unseen: frozenset[Id] = frozenset()
    """Secret foes who have acted on the party in the open, since time last passed or a fight ended."""
    foe_health: FoeHealth = "words"
    """What players see of foes' health."""
    in_the_dark: bool = False
    """The party is in the dark, going only by the lights that are no secret."""


class Exploring(Value, frozen=True):
    """The counts of turns spent exploring and of days on the road, and the wandering table in use."""

    turns: int = 0
    since_rest: int = 0
    table: str | None = None
    went_in: int | None = None
    """The campaign's turns when the party began to explore. None once they have slept or travelled."""
    days_on_the_road: int = 0
    """Since a day of rest."""
    forced_march: bool = False
    """The last of those days was a forced march."""


class Wanderers(Value, frozen=True):
    """Wandering monsters that have come, and have yet to be met."""

    lines: tuple[str, ...] = ()
    """The `meet` lines that are left to give, if a table said what comes."""


class SpareLight(Value, frozen=True):
    """A torch or lantern that has time left, and is not burning in anyone's hand: it is put out, or on the ground."""

    owner: Id
    label: str
    rounds: int
    """What it had left when it was put out or dropped."""
    ends: int | None = None
    """If it is burning on the ground, the time on the clock at which it goes out."""
    secret: bool = False


class Losses(Value, frozen=True):
    """How many of one side are dead, how many are out of the fight, and how many there were."""

    dead: int = 0
    out: int = 0
    of: int = 0


class Spoils(Value, frozen=True):
    """The foes defeated since the last award."""

    foes: int = 0
    xp: int = 0


class State(Value, frozen=True):
    """Everything about a campaign at one moment."""

    name: str = ""
    rulebook: Rulebook | None = None
    rules_number: int = 0
    on_stage: Mapping[Id, Combatant] = {}
    offstage: Mapping[Id, Combatant] = {}
    joined: int = 0
    session: Chapter = Chapter()
    fight: Chapter = Chapter()
    round: Round = Round()
    clock: int = 0
    """Rounds since the campaign began."""
    pending: PendingHit | None = None
    scripts: frozenset[str] = frozenset()
    secrets: Secrets = Secrets()
    book: tuple[Entry, ...] = ()
    """The GM's own entries."""
    rooms: dict[str, Room] = {}
    recounted: tuple[int, int] = (0, 0)
    """The clock and the turns when the rounds in a turn last changed."""
    exploring: Exploring = Exploring()
    clock_set_by: int = 0
    """The turns by which the GM has set the day and the hour forward, with no time passing."""
    spare_lights: tuple[SpareLight, ...] = ()
    in_the_dark: bool = False
    """The party's last light has failed or been lost, and they have not slept since."""
    wanderers: Wanderers | None = None
    surprised: tuple[str, ...] = ()
    """The sides that are surprised in the next round."""
    spoils: Spoils = Spoils()
    fund: Coins = {}
    """The coins that the party holds in common."""
    borne: dict[str, Losses] = {}
    """Each side's losses when it last had no morale check left to make, or else when the fight began."""
    borne_alone: dict[Id, Losses] = {}
    """For one who has checked morale ahead of the rest of their side, its losses at the time."""
    clashes: frozenset[tuple[str, str]] = frozenset()
    """The pairs of sides that have come to blows in the latest fight, other than the party and the foes."""
    circumstances: tuple[str, ...] = ()
    """Those that hold for the whole scene."""
    answered: dict[int, tuple[int, ...]] = {}
    """For each action that was named by --re, those that answer it."""
    names: frozenset[str] = frozenset()
    """Every name, player and side that there has ever been. Like `answered`, it saves searching the whole log."""
    disputes: tuple[Dispute, ...] = ()
    """Every dispute, settled or not, the oldest first."""

    @property
    def rules(self) -> Rulebook:
        if self.rulebook is None:
            raise Refusal("This campaign has no rules yet.", "A campaign begins with `init`.")
        return self.rulebook

    @property
    def turns(self) -> int:
        """Return the whole turns since the campaign began."""
        clock, turns = self.recounted
        return turns + (self.clock - clock) // self.rules.base.rounds_per_turn

    @property
    def rounds_in_a_day(self) -> int:
        return TURNS_IN_A_DAY * self.rules.base.rounds_per_turn

    @property
    def rounds_left_in_turn(self) -> int:
        turn = self.rules.base.rounds_per_turn
        return turn - (self.clock - self.recounted[0]) % turn

    @property
    def fight_title(self) -> str:
        """Return the latest fight's title or, if it has none, its number in words."""
        return self.fight.title or f"Fight {self.fight.number}"

    @property
    def everyone(self) -> list[Combatant]:
        """Return every combatant, on stage or off."""
        return [*self.on_stage.values(), *self.offstage.values()]

    def losses(self, side: str) -> Losses:
        """Return a side's losses in this fight, counting those who have left it."""
        gone = [one for one in self.offstage.values() if self.fight.open and one.left_fight == self.fight.number]
        members = [one for one in (*self.on_stage.values(), *gone) if one.side == side]
        out = [one for one in members if not one.fighting or one.charmed or one.absence is not None]
        return Losses(sum(one.dead for one in out), len(out), len(members))

    def find(self, who: str | None) -> Combatant | None:
        """Return the combatant with that id, on stage or off, or None."""
        return None if who is None else self.on_stage.get(who) or self.offstage.get(who)
