"""Zip archives, which are read like folders, in memory."""

import io
from pathlib import PurePosixPath
from typing import NamedTuple

from demine.board.checks import short_repr
from demine.errors import DemineError, InvalidFileError
from demine.formats import recognition
from demine.formats.decoding import decoded_name
from demine.formats.folders import ARCHIVE_EXTENSION, read_found
from demine.formats.format import Content
from demine.formats.recognition import LARGEST_FILE
from demine.formats.replay_reading import MOST_IN_A_SET
from demine.formats.screenshot import is_picture, position_in
from demine.game.replay import Replay

MOST_UNPACKED = 64_000_000
MOST_MEMBERS = 10_000

_SIGNATURES = b"PK\x03\x04", b"PK\x05\x06"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Windows packs names in its DOS code page. macOS writes UTF-8 without saying so.
_NAME_ENCODINGS = "utf-8", "cp850", "cp852", "cp866", "gb18030"


class Member(NamedTuple):
    path: str
    data: bytes | None
    damage: str | None = None
    """Why it cannot be unpacked, and so has no data."""


def read_all(data: bytes, name: str = "", *, mines: int | None = None) -> list[Content]:
    """Every position, layout or game in a file's bytes, an archive's too: at least one."""
    contents, refusals = read_undamaged(data, name, mines=mines)
    if refusals:
        raise InvalidFileError(refusals[0])
    return contents


def read_undamaged(data: bytes, name: str, *, mines: int | None = None) -> tuple[list[Content], list[str]]:
    """As `read_all`, but it goes on after an archive's damaged files, and gives a message for each."""
    if is_picture(data):
        return [position_in(data, mines)], []
    if not is_archive(data):
        return recognition.read_all(data, name, mines=mines), []
    contents, refusals, size = [], [], 0
    for path, member, damage in members(data):
        try:
            if member is None:
                raise InvalidFileError(damage)
            found = read_member(member, path, mines=mines)
        except DemineError as error:
            refusals.append(f"{path}: {error}")
            continue
        contents += found
        size += sum(len(each.board.grid) + _event_count(each) for each in found)
        if size > MOST_IN_A_SET:
            raise InvalidFileError(
                f"the archive is too large to open at once: the limit is {MOST_IN_A_SET:,} cells and events; "
                "demine inspect, review and import take it file by file"
            )
    if not contents:
        raise InvalidFileError(
            refusals[0] if refusals else "this zip archive holds no replay, layout or position"
        )
    return contents, refusals


def _event_count(content: Content) -> int:
    return max(len(content.mouse), len(content.record.moves)) if isinstance(content, Replay) else 0


def is_archive(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def read_member(data: bytes, name: str, *, mines: int | None = None) -> list[Content]:
    if is_archive(data) and name.lower().endswith(ARCHIVE_EXTENSION):
        raise InvalidFileError("an archive within an archive is not opened; unpack the outer one")
    return read_found(data, name, mines=mines)


def members(data: bytes) -> list[Member]:
    """Each file that is not hidden, in the order of the paths."""
    import zipfile
    import zlib

    damage = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError
    if len(data) > LARGEST_FILE:
        raise InvalidFileError(f"the archive is too large: the limit is {LARGEST_FILE:,} bytes; unpack it")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except damage:
        raise InvalidFileError("the zip archive is damaged or cut short") from None
    entries = [each for each in archive.infolist() if _is_listed(each.filename)]
    if len(entries) > MOST_MEMBERS or sum(each.file_size for each in entries) > MOST_UNPACKED:
        raise InvalidFileError(
            f"the archive is too large: the limit is {MOST_MEMBERS:,} files and "
            f"{MOST_UNPACKED:,} bytes when unpacked; unpack it"
        )
    files = []
    for entry in entries:
        path = entry.filename if entry.flag_bits & _UTF8_NAME else _unmarked_name(entry.orig_filename)
        if entry.flag_bits & _ENCRYPTED:
            raise InvalidFileError(f"{short_repr(path)} needs a password; unpack the archive")
        # Only with these does zipfile stop at the size that is asked for, if the stated one is false.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InvalidFileError(f"{short_repr(path)} is not packed with Deflate; unpack the archive")
        try:
            with archive.open(entry) as file:
                files.append(Member(path, file.read(entry.file_size + 1)))
        except damage:
            files.append(Member(path, None, "this part of the zip archive is damaged"))
    return sorted(files, key=lambda file: PurePosixPath(file.path).parts)


def _unmarked_name(as_cp437: str) -> str:
    """It is in the packer's code page, which zipfile takes to be 437.

    Only `orig_filename` is sure to keep those bytes: from Python 3.12, `filename` may be a Unicode copy.
    """
    return decoded_name(as_cp437.encode("cp437"), _NAME_ENCODINGS)


def _is_listed(path: str) -> bool:
    """macOS adds a hidden twin of each file, which starts with a dot as well."""
    is_hidden = any(part.startswith(".") and part != ".." for part in PurePosixPath(path).parts)
    return not is_hidden and not path.endswith("/")
