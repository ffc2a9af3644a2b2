"""`init`, and showing and exporting the rules in force."""

from ledger.app.context import Context
from ledger.app.result import Result, tabled
from ledger.app.use_cases import outputs
from ledger.app.use_cases.play import act
from ledger.core.phrases import rules_in_force
from ledger.declaring.requests import Play, Resolved
from ledger.grammar.requests.rules import ExportRules, ListWeapons, NewCampaign, ShowRules
from ledger.queries.weapons import weapons_table
from ledger.readers.files import rule_files
from ledger.readers.settings import rule_changes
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
    listing = [{"rule": name, "text": text.sentence, "author": text.author} for name, text in found]
    return Result({"preset": rules.preset, "settings": settings, "rules": listing}, lines)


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
