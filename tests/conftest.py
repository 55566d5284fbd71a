import logging

import pytest
from hypothesis import HealthCheck, settings

from shaderlens_server.cli import main
from tests.support import RaiseLogged

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# The product logs a failing feature and carries on; a test must see it.
logging.getLogger("shaderlens").addHandler(RaiseLogged())


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch, request):
    """Each test has a cache of its own, and never the user's."""
    folder = tmp_path_factory.getbasetemp() / "caches" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv("SHADERLENS_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def shaderlens(capsys):
    """Runs the command line in this process. Gives the exit status, standard output and standard error."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
