"""The Report page. The report and the backup are both jobs."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.web.jobs import view_of_job
from ledger.web.pages.frame import framed
from ledger.web.site import site_of


def show(request: Request) -> Response:
    site = site_of(request)
    jobs = (site.jobs.latest(site.app, line, line) for line in ("report", "backup"))
    report, backup = (job and view_of_job(site, job) for job in jobs)
    return framed(request, "report.html", report=report, backup=backup)


ROUTES = [Route("/report", show)]
