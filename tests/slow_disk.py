"""A disk that is slow to sync, and notes each sync: a shim under a real server, on Linux."""

import os
import subprocess

SOURCE = r"""
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(MICROSECONDS);
    FILE *notes = fopen(NOTES, "a");
    fprintf(notes, "%s\n", getpid() == syscall(SYS_gettid) ? "main" : "worker");
    fclose(notes);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }
"""


def slow_disk(folder, seconds):
    """An environment for the server, and a file that gains the thread's kind at each sync."""
    shim, notes = folder / "slow_disk.so", folder / "syncs"
    notes.touch()
    defined = [f"-DMICROSECONDS={int(seconds * 1e6)}", f'-DNOTES="{notes}"']
    compile = ["cc", "-shared", "-fPIC", *defined, "-o", shim, "-x", "c", "-"]
    subprocess.run(compile, input=SOURCE, text=True, check=True)
    return os.environ | {"LD_PRELOAD": str(shim)}, notes
