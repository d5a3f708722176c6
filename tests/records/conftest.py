import shutil

import pytest

from decision_arena.records.home import find_run, home
from tests.records.helpers import buy_printers, command


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """One real offline run. `home` is as the run left it; the archive is from a signed copy. Never edit these."""
    folder = tmp_path_factory.mktemp("finished")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("HOME", "APPDATA", "XDG_CONFIG_HOME"):
            patch.setenv(name, str(folder))
        patch.setenv("DECISION_ARENA_HOME", str(folder / "signed"))
        buy_printers(folder)
        shutil.copytree(folder / "signed", folder / "home")
        (folder / "home" / "runs" / find_run("last").id / "local.json").unlink()
        command("keygen", folder / "wang")
        command("sign", "last", "--name", "王敏", "--key", folder / "wang.key")
        command("export", "last", "--to", "zip", "-o", folder / "archive.zip")
    return folder


@pytest.fixture
def run(finished):
    """The test's own copy of that run."""
    shutil.copytree(finished / "home", home())
    return find_run("last")


@pytest.fixture
def audit(run):
    return run.folder / "report.json"
