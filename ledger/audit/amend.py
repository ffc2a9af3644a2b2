"""Plans an amendment to a campaign. The kernel carries it through later actions; this supplies the dice."""

from msgspec.structs import replace

from ledger.audit.amendment import Amendment, CampaignPlan
from ledger.audit.parts import parts_of
from ledger.audit.rereading import CannotReread, command_in
from ledger.core.command import GameCommand, game_command
from ledger.core.dice_supply import DiceSupply, MissingRoll, Typed
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition
from ledger.declaring.requests import Play
from ledger.dice.tool import seeded
from ledger.game.combatants.joining import Joined
from ledger.game.deciding import decide
from ledger.kernel.amend import Amender, Obstacle
from ledger.kernel.corrections import as_secret_as
from ledger.kernel.events import Command, Declared, Event, Remarks
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.words import faces
from ledger.readers.words.rule_names import choice_named
from ledger.readers.words.splitting import as_first_typed
from ledger.standing.choices import rule_of
from ledger.store.history import CampaignHistory
from ledger.text.quoting import quoted


def plan(history: CampaignHistory, amendment: Amendment, now: State, seed: str) -> CampaignPlan:
    """Return all that an amendment would change. `seed` fixes any dice that the tool has to roll for it."""
    return _CampaignAmender(history, amendment, now, seed).plan_it()


class _CampaignAmender(Amender[State, GameTransition]):
    def __init__(self, history: CampaignHistory, amendment: Amendment, now: State, seed: str) -> None:
        super().__init__(history, amendment.action, now)
        if self.target.version.declared.command.permanent:
            hint = "To change the rules from the start: amend 2 --before -- rules set …"
            raise Refusal("`init` cannot be amended.", hint)
        self.amendment, self.seed = amendment, seed
        self.plan: CampaignPlan = CampaignPlan(self.domain)
        self._typed: list[Typed] | None = None
        """The faces for the action that was asked for. None once later actions are being decided."""
        self._spare: list[Typed] = []
        """Named faces that the amended action did not need. A later one that lacks a roll may take them."""

    def plan_it(self) -> CampaignPlan:
        try:
            self._make_the_change()
        except MissingRoll as missing:
            self.plan.obstacles.append(Obstacle(None, missing))
            return self.plan
        self._typed = None
        self.ripple(self.amendment.drop, self.amendment.later_dice)
        if unused := [str(each) for each in self._spare if each.value is not None]:
            self.plan.notes.append(f"Not needed, and left out: {', '.join(unused)}.")
        return self.plan

    def _make_the_change(self) -> None:
        if self.amendment.void:
            self.strike()
            self._spare = self._own_faces(self.target.version.declared)
        elif self.amendment.before:
            for request in self.amendment.commands:
                self._insert_line(request)
        else:
            self._replace_target()

    def _replace_target(self) -> None:
        old = self.target.version
        declared, typed = old.declared, list[Typed]()
        for request in self.amendment.commands:
            command, typed, remarks = self._resolve(request)
            if not command.is_meant_for_players():
                remarks = as_secret_as(remarks, old)
            # An answer to a question stays with its blow, as a die does.
            answers = tuple(each for each in declared.remarks.chosen if rule_of(each) != each)
            remarks = replace(remarks, chosen=remarks.chosen + answers)
            declared = replace(declared, line=request.line, command=command, remarks=remarks)
        amended = self._with_options(declared)
        self._typed = typed + self._own_faces(declared)
        self.replace(amended)

    def _insert_line(self, request: Play) -> None:
        """Put one line in. The amendment's own dice go to the first, which hands on those that it does not need."""
        command, self._typed, remarks = self._resolve(request)
        declared: Declared = Declared(request.line, command, remarks, (), self.domain.revision)
        if not self.plan.changes:
            declared = self._with_options(declared)
            self._typed += self._own_faces(declared)
        elif self.amendment.force:
            declared = replace(declared, remarks=replace(remarks, force=True))
        self.insert(declared.line, declared.command, declared.remarks)

    def _resolve(self, request: Play) -> tuple[GameCommand, list[Typed], Remarks]:
        command, typed, notes = request.resolve(self.state)
        self.plan.notes += notes
        return command, typed, request.remarks_for(self.state, command)

    def _own_faces(self, declared: Declared) -> list[Typed]:
        return faces.typed(self.amendment.dice, self.state, game_command(declared))

    def _with_options(self, declared: Declared) -> Declared:
        """Return the declaration with the amendment's --mod, --may and --force, and its line saying so."""
        amendment = self.amendment
        words = [f"-d {each}" for each in amendment.dice]
        if amendment.mod is not None:
            if "mod" not in declared.command.__struct_fields__:
                raise Refusal(f"#{amendment.action} has no roll for --mod to adjust.", "Replace it: amend N -- COMMAND")
            declared = replace(declared, command=replace(declared.command, mod=amendment.mod))
            words.append(f"--mod {amendment.mod}")
        for text, is_used in amendment.choices.items():
            name = choice_named(self.state, text)
            others = tuple(each for each in declared.remarks.chosen if rule_of(each) != name)
            declared = replace(
                declared, remarks=replace(declared.remarks, chosen=(*others, name) if is_used else others)
            )
            words.append(f"--may{'' if is_used else '-not'} {quoted(name)}")
        if amendment.force:
            declared = replace(declared, remarks=replace(declared.remarks, force=True))
        return replace(declared, line=f"{declared.line} … amended with {' '.join(words)}") if words else declared

    def command_for(self, old: GameTransition) -> Command:
        try:
            return command_in(old, self.state)
        except CannotReread:
            action, line = old.version.action, as_first_typed(old.version.declared.line)
            stays = f"#{action} keeps what the rules, book or plan said on the day, since its line cannot be read now."
            self.plan.notes.append(f"{stays} To bring it up to date, retype it: amend {action} -- {line}")
            return old.version.declared.command

    def decide(self, draft: Version, old: GameTransition | None) -> tuple[Event, ...]:
        command, typed = game_command(draft.declared), self._typed
        if typed is None:
            typed = faces.typed(self.amendment.later_dice.get(draft.action, []), self.state, command)
        dice, earlier = self._dice_for(draft, typed, old), old.version if old else None
        try:
            events = decide(self.state, command, dice, draft.action, draft.declared.remarks, earlier).events
        except MissingRoll as missing:
            missing.given = tuple(typed)
            raise
        if self._typed is None:
            self.plan.notes += [f"#{draft.action}: {note}" for note in dice.advice()]
        else:
            self._hand_on_spare_faces(dice)
            self.plan.notes += dice.advice()
        if earlier and command != earlier.declared.command:
            _check_nobody_moves(earlier, events)
        return events

    def _hand_on_spare_faces(self, dice: DiceSupply) -> None:
        spare = [each for each in (*dice.unused, *dice.fillers) if each.purpose and not isinstance(each.number, int)]
        self._spare += spare
        dice.unused, dice.fillers = [each for each in dice.unused if each not in spare], []

    def _dice_for(self, draft: Version, typed: list[Typed], old: GameTransition | None) -> DiceSupply:
        key = f"{draft.action}.{draft.version}"
        seeded_dice = seeded(self.seed, key)

        def tool(roll: int, die: int, sides: int) -> int:
            self.plan.rolled = True
            return seeded_dice(roll, die, sides)

        recorded, parts = (rolls_of(old.version), parts_of(old)) if old else ((), None)
        return DiceSupply(key, typed, recorded, self._spare, tool, lambda ask: not self.amendment.roll_missing, parts)


def _check_nobody_moves(old: Version, events: tuple[Event, ...]) -> None:
    """Refuse a new order of newcomers. An id is a position in an `add`, so two who moved would swap their wounds."""
    was, now = ({each.sheet.name: each.who for each in one if isinstance(each, Joined)} for one in (old.events, events))
    if moved := [name for name in was if now.get(name, was[name]) != was[name]]:
        raise Refusal(
            f"{listed(moved)} would change places in #{old.action}, and later actions would fall on the wrong ones.",
            "Keep those that it added in their order, and put newcomers last.",
        )
