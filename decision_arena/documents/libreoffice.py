"""Converts the formats that have no reader here, such as `.doc`, where LibreOffice is installed."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from decision_arena.documents import limits
from decision_arena.errors import InputError

_USUAL_PLACES = (
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)
# A document may link to pictures or data elsewhere. Reading it must not fetch them, or run its macros.
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
</item></oor:items>"""


def find_program() -> str | None:
    return next(filter(None, map(shutil.which, ("soffice", "libreoffice", *_USUAL_PLACES))), None)


@contextmanager
def converted(path: Path, suffix: str) -> Iterator[Path]:
    program = find_program()
    if program is None:
        raise InputError("read.needs_libreoffice", suffix=suffix)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        # A profile of its own lets it run while the user has LibreOffice open.
        (folder / "profile/user").mkdir(parents=True)
        (folder / "profile/user/registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
        source = shutil.copyfile(path, folder / f"source{path.suffix.lower()}")
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        _run([program, profile, "--headless", "--convert-to", suffix, "--outdir", str(folder / "out"), str(source)])
        result = folder / "out" / f"source.{suffix}"
        if not result.exists():
            raise InputError("read.conversion_failed", suffix=suffix)
        yield result


def _run(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
        try:
            process.wait(limits.CONVERSION_SECONDS)
        except subprocess.TimeoutExpired:
            pass
        finally:
            # `soffice` is a launcher: the work is done by a child, which has to end with it.
            if process.poll() is None and sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
