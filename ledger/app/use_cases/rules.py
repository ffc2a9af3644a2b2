"""`init`, and showing and exporting the rules in force."""

from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.app.use_cases import outputs
from ledger.app.use_cases.play import act
from ledger.core import presets
from ledger.core.phrases import rules_in_force
from ledger.declaring.requests import Play, Resolved
from ledger.grammar.requests.rules import ExportRules, ListWeapons, NewCampaign, ShowLibrary, ShowRules, ShowWords
from ledger.queries.weapons import weapons_table
from ledger.readers.files import rule_files
from ledger.readers.settings import rule_changes
from ledger.standing import wording
from ledger.text.lines import Line


def show(context: Context, request: ShowRules) -> Result:
    rules = context.campaign.state().rules
    found, settings = list(rules_in_force.in_force(rules)), rules_in_force.settings_of(rules)
    changes = rules_in_force.changes_in_words(rule_changes.house_rules(rules))
    column = max(len(name) for name, _ in found)
    lines = [Line(f"Rules: {rules.preset}{f', with {changes}' if changes else ''}", "heading")]
    lines += [Line(f"{name:<{column}}  {text.sentence} ({text.author})") for name, text in found]
    if off := [name for name, value in settings.items() if value is False or value == "off"]:
        lines.append(Line(f"Off: {', '.join(off)}", "quiet"))
    for name, text in (house := [*wording.as_rule_texts(rules)]):
        lines += [Line(f"{name} ({text.author})", "heading"), Line(text.sentence, depth=1)]
    listing = [{"rule": name, "text": text.sentence, "author": text.author} for name, text in (*found, *house)]
    return Result({"preset": rules.preset, "settings": settings, "rules": listing}, lines)


def library(context: Context, request: ShowLibrary) -> Result:
    from ledger.queries import rule_library

    rules = context.campaign.state().rules if context.has_campaign() else presets.preset(presets.DEFAULT)
    if request.words:
        return Result(*rule_library.one_rule(rules, " ".join(request.words)))
    return Result(*rule_library.listing(rules))


def words(context: Context, request: ShowWords) -> Result:
    from ledger.queries.rule_words import vocabulary

    table = vocabulary()
    return tabled(request.form, {"words": table.records()}, table)


def export(context: Context, request: ExportRules) -> Result:
    text = rule_files.export(context.campaign.state().rules, request.whole)
    return outputs.toml(text, request.output, context.campaign.log.path)


def weapons(context: Context, request: ListWeapons) -> Result:
    table = weapons_table(context.campaign.state().rules)
    return tabled(request.form, {"weapons": table.records()}, table)


def found(context: Context, request: NewCampaign) -> Result:
    """Start a new campaign."""
    notes: list[str] = []
    resolved = Resolved(request.resolve(context.folder, notes), [], notes)
    with context.founding() as founding:
        return act(founding, Play(request.line, request.remarks, lambda find: resolved))
