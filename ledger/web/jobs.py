"""Long work, for any page: starting it, watching it, stopping it, and fetching the file that it made."""

from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from ledger.app.screen import tools
from ledger.app.serving.job import Job
from ledger.web import bodies
from ledger.web.refusals import Denied
from ledger.web.rendering import page
from ledger.web.site import Site, site_of

REPORT_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
    "frame-ancestors 'self'"
)
"""The policy for an embedded report, which carries its own styles and pictures. It may run and fetch nothing.

The page round it may read it, to print it.
"""


class _JobBody(Struct):
    line: str
    key: Annotated[str, Meta(max_length=100)] = ""


class JobView(NamedTuple):
    """A job as it stood at one moment, for parts/job.html."""

    job: Job
    running: bool
    moved_on: bool
    """True if play has moved on since it was asked for."""
    answered: Job | None
    """The job whose result is shown. While one that follows the log is running, it is the one before."""
    shown: tools.ToolOutput | None
    refusal: tuple[str, str] | None
    brief: bool


async def start(request: Request) -> Response:
    site, body = site_of(request), await bodies.decoded(request, _JobBody)
    return await run_in_threadpool(lambda: _drawn(request, site.jobs.start(site.app, body.line, body.key)))


def watch(request: Request) -> Response:
    return _drawn(request, _job(request))


def stop(request: Request) -> Response:
    job = _job(request)
    job.stop()
    return _drawn(request, job)


def download(request: Request) -> Response:
    job = _job(request)
    file = _file(job)
    warning = "GM-ONLY-" if job.result and job.result.data.get("gm") else ""
    return FileResponse(file, filename=f"{warning}{job.campaign.stem}-{file.stem}-{job.head.action}{file.suffix}")


def embed(request: Request) -> Response:
    return FileResponse(_file(_job(request)), headers={"Content-Security-Policy": REPORT_POLICY})


def _job(request: Request) -> Job:
    return site_of(request).jobs.find(request.path_params["id"])


def _file(job: Job) -> Path:
    if not (job.result and job.file):
        raise Denied(404, "That work has made no file.", "Ask for it again.")
    return job.file


def _drawn(request: Request, job: Job) -> Response:
    query = request.query_params
    return page("parts/job.html", view=view_of_job(site_of(request), job, "form" in query, "brief" in query))


def view_of_job(site: Site, job: Job, at_a_form: bool = False, brief: bool = False) -> JobView:
    """Return a job's progress or its result. At a form, its fields are named in place of the command's options."""
    # The job goes on meanwhile, so whether it is running is read once, and first.
    running = job.running
    answered: Job | None = job
    if running:
        answered = site.jobs.last_answer(site.app, job.line) if job.follows else None
    shown = tools.shown(job.line, answered.result, at_a_form) if answered and answered.result else None
    refusal = (job.refusal.cause, job.refusal.hint) if job.refusal else None
    if refusal and at_a_form:
        refusal = tools.without_flags(refusal[0]), tools.without_flags(refusal[1])
    return JobView(job, running, not job.is_current(site.app), answered, shown, refusal, brief)


ROUTES = [
    Route("/jobs", start, methods=["POST"]),
    Route("/jobs/{id}", watch),
    Route("/jobs/{id}/stop", stop, methods=["POST"]),
    Route("/jobs/{id}/download", download),
    Route("/jobs/{id}/embed", embed),
]
