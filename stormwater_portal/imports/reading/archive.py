"""Opens a zip file, be it a workbook or a shapefile, unless it would unpack to too much."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from stormwater_portal.imports.columns import Unreadable
from stormwater_portal.imports.reading.source import MB

LARGEST_UNPACKED = 800 * MB
MOST_MEMBERS = 1000
# The blank padding of a .dbf file packs about a hundredfold.
TIGHTEST_PACKING = 400
TOO_MANY = f"The archive holds more than {MOST_MEMBERS:,} files. Zip only the layer to import."


def open_archive(path: Path) -> ZipFile:
    """The declared sizes can be trusted, because `zipfile` reads no further than they say."""
    if _directory_size(path) > MB:
        raise Unreadable(TOO_MANY)
    archive = ZipFile(path)
    try:
        _check(archive, path.stat().st_size)
    except Unreadable:
        archive.close()
        raise
    return archive


def _check(archive: ZipFile, packed: int) -> None:
    members = archive.infolist()
    unpacked = sum(member.file_size for member in members)
    if len(members) > MOST_MEMBERS:
        raise Unreadable(TOO_MANY)
    if unpacked > min(LARGEST_UNPACKED, max(20 * MB, packed * TIGHTEST_PACKING)):
        raise Unreadable(
            f"The file would unpack to {unpacked // MB:,} MB. The limit is "
            f"{LARGEST_UNPACKED // MB} MB, or {TIGHTEST_PACKING} times its own size. "
            "Export fewer rows or columns."
        )
    if any(member.flag_bits & 1 for member in members):
        raise Unreadable("The archive has a password. Zip the files again without one.")
    if any(member.compress_type not in {ZIP_STORED, ZIP_DEFLATED} for member in members):
        raise Unreadable("The archive is packed in an unusual way. Make an ordinary zip file.")


def _directory_size(path: Path) -> int:
    """From the archive's last record, because `zipfile` lists every member before it counts any."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2**16 - 22))
        _, found, record = file.read().rpartition(b"PK\x05\x06")
    return int.from_bytes(record[8:12], "little") if found else 0
