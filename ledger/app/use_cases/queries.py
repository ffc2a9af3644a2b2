"""The use cases of `status`, `odds`, `log` and `replay`, for the GM or for the players."""

from msgspec.structs import replace

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.game.attack.odds import odds as odds_of
from ledger.game.attack.odds import power_odds
from ledger.game.powers import UsePower
from ledger.grammar.requests.queries import Replay, ShowLog, ShowOdds, Status
from ledger.kernel.events import Remarks
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.queries import chances
from ledger.queries.fight_replay import replay_fight
from ledger.queries.search import Search, search
from ledger.queries.status import document, document_of, screen, sheet
from ledger.readers.words.finder import Finder
from ledger.readers.words.rule_names import with_names_in_full
from ledger.text.lines import Line


def status(context: Context, request: Status) -> Result:
    if request.at is None:
        state = context.view(request.players).now()
    else:
        with context.viewing("Replaying", request.players) as view:
            state = view.state_after(request.at)
    if not request.name:
        return Result(document(state), screen(state, request.ascending))
    find, name = Finder(state, context.folder), " ".join(request.name)
    try:
        one = find.anyone(name)
    except Refusal as no_one:
        group = [state.on_stage[who] for who in _group(find, name, no_one)]
        sheets = [line for each in group for line in sheet(state, each)]
        return Result({"combatants": [document_of(state, each) for each in group]}, sheets)
    return Result(document_of(state, one), sheet(state, one))


def _group(find: Finder, name: str, no_one: Refusal) -> tuple[Id, ...]:
    """Return the group on stage that a name stands for, or raise the refusal that it got as one combatant's."""
    try:
        return find.many(name)
    except Refusal:
        raise no_one from None


def odds(context: Context, request: ShowOdds) -> Result:
    state = context.view(request.players).now()
    if request.changes:
        from ledger.readers.settings.rule_changes import from_pairs

        state = replace(state, rulebook=from_pairs(state.rules, request.changes))
    find = Finder(state, context.folder)
    attack = request.attack(find, find.on_stage.one(request.attacker).name, find.on_stage.one(request.target).name)
    if (victim := state.on_stage[attack.targets[0]]).dead:
        raise Refusal(f"{victim.name} is dead.", "Pick another target.")
    if isinstance(attack, UsePower):
        power = power_odds(state, attack)
        return Result(chances.power_document(power), chances.power_told(power))
    said = with_names_in_full(state, Remarks(given=request.given, chosen=request.chosen))
    found = odds_of(state, attack, given=said.given, chosen=said.chosen)
    return Result(chances.document(found), chances.told(found))


def log(context: Context, request: ShowLog) -> Result:
    wanted = Search(
        request.sessions,
        request.fight,
        request.round,
        request.who,
        request.grep,
        request.last,
        request.struck_too,
        request.kind,
    )
    with context.viewing("Reading", request.players) as view:
        entries = search(view, wanted)
    lines = [line for entry in entries for line in entry.lines] or [Line("Nothing in the log matches.", "quiet")]
    return Result({"actions": [entry.document() for entry in entries]}, lines)


def replay(context: Context, request: Replay) -> Result:
    with context.viewing("Replaying", request.players) as view:
        replayed = replay_fight(view, request.fight, request.to)
    return Result(replayed.document(), list(replayed.lines()))
