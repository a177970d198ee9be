"""Unpacking a zip file that someone else made."""

import zlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from president.engine.errors import Mistake, quoted

MEGABYTE = 1024 * 1024
_MOST_FILES = 50_000
_NAMES_ARE_UTF8 = 0x800
_EXECUTABLE = 0o100 << 16


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archive: Path, folder: Path, most_bytes: int) -> int:
    """Gives the bytes written. `zipfile` reads no more than a file declares, and makes no links."""
    try:
        with ZipFile(archive) as zipped:
            members = zipped.infolist()
            size = sum(member.file_size for member in members)
            if size > most_bytes or len(members) > _MOST_FILES:
                raise Mistake(
                    f"{archive.name} holds more than {most_bytes // MEGABYTE:,} MB or "
                    f"{_MOST_FILES:,} files; unpack it yourself, if you trust it."
                )
            for member in members:
                member.filename = _checked_name(member, archive)
            for member in members:
                path = Path(zipped.extract(member, folder))
                if member.external_attr & _EXECUTABLE:
                    path.chmod(0o700)
    except Mistake:
        raise
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise Mistake(f"{archive.name} is damaged or has a password; unpack it yourself.") from None
    except OSError as error:
        raise Mistake(f"Cannot unpack {archive.name}: {error.strerror}.") from None
    return size


def _checked_name(member: ZipInfo, archive: Path) -> str:
    name = member.filename.replace("\\", "/")  # As old PowerShell writes it.
    if not member.flag_bits & _NAMES_ARE_UTF8:  # Many tools write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts:
        raise Mistake(f"{archive.name} has a path outside itself, {quoted(name)}; do not trust it.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others expand without bound.
        raise Mistake(f"{archive.name} is compressed in an unusual way; unpack it yourself.")
    return name
