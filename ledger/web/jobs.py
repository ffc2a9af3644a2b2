"""Long work, for any page: starting it, watching it, stopping it, and fetching the file that it made."""

from pathlib import Path

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from ledger.app.screen import tools
from ledger.app.serving.jobs import Job
from ledger.web import bodies
from ledger.web.refusals import Denied
from ledger.web.rendering import page
from ledger.web.site import site_of

_FRAMED = (
    "sandbox; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"
)
"""The policy for an embedded report, which carries its own styles and pictures. It may run and fetch nothing."""


class _JobBody(Struct):
    line: str


async def start(request: Request) -> Response:
    site, body = site_of(request), await bodies.decoded(request, _JobBody)
    return _drawn(request, await run_in_threadpool(site.jobs.start, site.app, body.line))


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
    return FileResponse(_file(_job(request)), headers={"Content-Security-Policy": _FRAMED})


def _job(request: Request) -> Job:
    return site_of(request).jobs.find(request.path_params["id"])


def _file(job: Job) -> Path:
    if not (job.result and job.file):
        raise Denied(404, "That work has made no file.", "Ask for it again.")
    return job.file


def _drawn(request: Request, job: Job) -> Response:
    """Render a job's progress, or its result if it has finished."""
    # The job goes on meanwhile, so whether it is running is read once, and first.
    running = job.running
    result = None if running else job.result
    shown = result and tools.shown(job.line, result)
    return page("parts/job.html", job=job, running=running, shown=shown, brief="brief" in request.query_params)


ROUTES = [
    Route("/jobs", start, methods=["POST"]),
    Route("/jobs/{id}", watch),
    Route("/jobs/{id}/stop", stop, methods=["POST"]),
    Route("/jobs/{id}/download", download),
    Route("/jobs/{id}/embed", embed),
]
