"""The dialogs of an amendment: what to change, and then what would differ. Only the line that they make records."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.screen import disputes
from ledger.web.rendering import page
from ledger.web.site import site_of


def choose(request: Request) -> Response:
    subject = disputes.subject(site_of(request).app, request.path_params["action"])
    return page("parts/amend.html", subject=subject, chosen=request.query_params)


def preview(request: Request) -> Response:
    app, action, query = site_of(request).app, request.path_params["action"], request.query_params
    void, roll_missing = "void" in query, "roll-missing" in query
    before, command = "before" in query and not void, "" if void else query.get("command", "").strip()
    dice = [*(() if void or before else disputes.changed_dice(app, action, query)), *query.getlist("die")]
    if (faces := query.get("faces", "").strip()) and not roll_missing:
        dice.append(query.get("start", "") + faces)
    reason = query.get("reason", "").strip()
    command = "" if command == query.get("was", "").strip() else command
    drop = tuple(query.getlist("drop"))
    draft = disputes.AmendmentDraft(action, tuple(dice), drop, void, roll_missing, reason, command, before)
    # Back shows the first dialog as it was left, however many previews have followed it.
    chosen = query.get("chosen", str(query))
    return page("parts/preview.html", draft=draft, preview=disputes.preview(app, draft), chosen=chosen)


ROUTES = [Route("/amend/{action:int}", choose), Route("/amend/{action:int}/preview", preview)]
