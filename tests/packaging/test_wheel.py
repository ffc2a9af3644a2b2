"""The built wheel, installed by itself outside the checkout."""

import os
import re
import subprocess
import sys
import venv
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from ledger import __version__
from tests.support.gm import ROOT
from tests.support.running import Running
from tests.support.sizes import sized

LINKS_DEPENDENCIES = sized(os.name != "nt", False)
"""Linking them is far quicker than fetching them again. On Windows a link takes special rights."""


def needed_by(distribution, extras=()):
    """Yield each installed distribution that this one requires, directly or through another."""
    for requirement in map(Requirement, distribution.requires or ()):
        if not requirement.marker or any(requirement.marker.evaluate({"extra": each}) for each in ("", *extras)):
            needed = metadata.distribution(requirement.name)
            yield needed
            yield from needed_by(needed, requirement.extras)


def link_dependencies(site_packages):
    """Link in what the installed wheel says that it needs, and nothing else, from the tests' own environment."""
    (installed,) = metadata.distributions(name="affray", path=[str(site_packages)])
    for needed in needed_by(installed):
        for name in {file.parts[0] for file in needed.files} - {"..", "__pycache__"}:
            if not (site_packages / name).exists():
                (site_packages / name).symlink_to(needed.locate_file(name))


def test_the_wheel_does_the_main_job_with_no_development_packages(tmp_path):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | {"PYTHONUTF8": "1"}

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python, (wheel,) = scripts / ("python.exe" if os.name == "nt" else "python"), tmp_path.glob("*.whl")
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", wheel]
    if LINKS_DEPENDENCIES:
        run(*install, "--no-deps")
        link_dependencies(next(tmp_path.glob("venv/lib/*/site-packages")))
    else:
        run(*install)

    assert run(scripts / "affray", "--version") == f"affray {__version__}\n"
    shown = run(scripts / "affray", "demo")
    assert all(
        part in shown for part in ("The chance was 30%", "all as recorded", "too few attempts", "safe for players")
    )
    assert "Under the millpond" in Path("affray-demo/report.html").read_text(encoding="utf-8")
    assert "too few" in run(scripts / "affray", "luck", cwd=tmp_path / "affray-demo")
    command = [scripts / "affray", "-c", "affray-demo/campaign.affray"]
    with Running(command, environment) as server:
        page = server.gm.get("/").raise_for_status().text
        linked = set(re.findall(r'"(/static/[^"]+)"', page))
        assert "Undo" in page and {Path(each).suffix for each in linked} >= {".css", ".js"}
        static = {
            f"{address}/{each.relative_to(ROOT / folder).as_posix()}": each
            for address, folder in (("/static", "ledger/web/static"), ("/static/theme", "ledger/text/theme"))
            for each in (ROOT / folder).rglob("*")
            if each.is_file()
        }
        assert linked <= static.keys()
        for address, file in static.items():
            assert server.gm.get(address).content == file.read_bytes(), address
    assert list(scripts.glob("affray-screen*"))
    run(python, "-c", "import ledger.cli.shortcut")
    probe = "import affray, importlib.util as u; assert not u.find_spec('pytest'); print(*affray.__path__)"
    package = Path(run(python, "-c", probe).strip())
    assert package.is_relative_to(tmp_path) and (package / "py.typed").exists()
    assert list(package.parent.glob("affray-*.dist-info/licenses/LICENSE"))
    assert not (package.parent / "migrations").exists() and not (package.parent / "examples").exists()
