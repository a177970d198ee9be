"""On Windows, a bot and all that it starts are a job object.

Windows ends a job when its last handle closes, so nothing outlives this process either.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from president.engine.errors import Mistake, quoted

assert sys.platform == "win32"

import psutil  # noqa: E402
import win32api  # noqa: E402
import win32con  # noqa: E402
import win32job  # noqa: E402

_SIMPLE_COMMAND = re.compile(r'\s*(?:"([^"%]+)"|([^\s"&|<>^%]+))(?:\s[^&|<>^%]*)?')


class Job(subprocess.Popen[bytes]):
    def __init__(self, command: str | Sequence[str], cwd: Path | None = None, **options: Any):
        self._job = _new_job()
        program = _program_of(command, cwd or Path.cwd()) if isinstance(command, str) else None
        super().__init__(
            command,
            executable=program,
            shell=isinstance(command, str) and not program,
            cwd=cwd,
            # Suspended, so that it starts nothing before it is in the job; and deaf to Ctrl-C.
            creationflags=win32con.CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
            **options,
        )
        try:
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            process = win32api.OpenProcess(rights, False, self.pid)
            win32job.AssignProcessToJobObject(self._job, process)
            psutil.Process(self.pid).resume()
        except BaseException:
            super().kill()
            raise

    def kill(self) -> None:
        win32job.TerminateJobObject(self._job, 1)


def _new_job() -> Any:
    job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]  # It does.
    kind = win32job.JobObjectExtendedLimitInformation
    limits = win32job.QueryInformationJobObject(job, kind)
    limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
    win32job.SetInformationJobObject(job, kind, limits)
    return job


def _program_of(command: str, folder: Path) -> str | None:
    """The program, if the command needs no shell.

    cmd.exe is best avoided: it does not understand `./bot`, and when it is started in a network
    folder it runs the command in the Windows folder instead.
    """
    if simple := _SIMPLE_COMMAND.fullmatch(command):
        word = simple[1] or simple[2]
        for found in (folder / word, folder / f"{word}.exe", Path(shutil.which(word) or "")):
            if found.suffix.lower() == ".exe" and found.is_file():
                return str(found)
    if folder.drive.startswith("\\\\"):
        raise Mistake(
            f"{quoted(command)} is not just a program and its arguments, and cmd.exe cannot run "
            f"it in a network folder; map {folder.drive} to a drive letter."
        )
    return None
