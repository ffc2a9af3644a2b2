"""The Numbers page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.screen.tools import TOOLS, form_for
from ledger.web.jobs import view_of_job
from ledger.web.pages.frame import framed
from ledger.web.site import site_of


def show(request: Request) -> Response:
    asked = request.query_params.get("tool", "")
    command = asked if asked in TOOLS else next(iter(TOOLS))
    site = site_of(request)
    # A quick tool opens on the whole campaign. A slow one opens on its last work, which may still be running.
    job = site.jobs.latest(site.app, command, command if TOOLS[command].at_once else None)
    form = form_for(command, site.app.state(), job.line if job else "")
    view = job and view_of_job(site, job, at_a_form=True)
    return framed(request, "numbers.html", tools=TOOLS, command=command, form=form, view=view)


ROUTES = [Route("/numbers", show)]
