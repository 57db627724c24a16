"""Screenshots and zip archives, sound and not, that several guests send at once."""

import json
import random
import socket
import struct
import time
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

import psutil
from PIL import Image
from screenshot_support import desktop, drawn, midgame, rows_of
from support import wait_until

import demine
from demine.app.limits import LARGEST_GUEST_FILE
from demine.formats.archives import MOST_MEMBERS, MOST_UNPACKED
from demine.processes.pool import MOST_WORKERS
from demine.screenshots.reading import LARGEST_PICTURE
from ordeals.backups import random_game

READ, REVIEW, PLAY = "screenshots.read", "review.upload", "boards.code"


class File(NamedTuple):
    name: str
    method: str
    data: bytes
    expected: str
    """A part of the answer's JSON."""


def encoded(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, data in enumerate(members):
            archive.writestr(f"{number}.evf", data)
    return file.getvalue()


def replay(folder, seed=0):
    """An expert game as EVF."""
    demine.write(demine.Replay.of(random_game(random.Random(seed)).record), path := folder / "game.evf")
    return path.read_bytes()


def screenshot(size):
    """Of a desktop, and what has to be read in it."""
    position = midgame("9x9/10", rounds=1)
    board = drawn(rows_of(position), pitch=max(24, size[1] // 40))
    return desktop(size, board, (size[0] * 6 // 10, size[1] // 3)), f'"cells": {list(position.codes)}'


def claiming(png, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def bad_files(folder):
    image, _ = screenshot((800, 500))
    png, game = encoded(image, "PNG"), replay(folder)
    archive = zipped([game] * 3)
    for kind in "PNG", "JPEG", "WEBP", "GIF", "BMP":
        whole = encoded(image, kind)
        yield File(f"half a {kind}", READ, whole[: len(whole) // 2], "damaged")
    yield File("a PNG with a wrong byte", READ, png[:500] + bytes([png[500] ^ 1]) + png[501:], "damaged")
    yield File("too many pixels", READ, claiming(png, 9_000, 9_000), "too large")
    yield File("far too many pixels", READ, claiming(png, 10**6, 10**6), "too large")
    yield File("too many bytes", READ, png.ljust(LARGEST_PICTURE + 1), "limit")
    yield File("no picture", READ, archive, "not a PNG")
    yield File("half an archive", REVIEW, archive[: len(archive) // 2], "damaged")
    yield File("a damaged member", REVIEW, archive[:60] + bytes(20) + archive[80:], '"refusals": ["0.evf')
    yield File("too many members", REVIEW, zipped([b""] * (MOST_MEMBERS + 1)), "too large")
    yield File("a long archive", REVIEW, archive.ljust(LARGEST_GUEST_FILE + 1), "limit")
    yield File("a bomb", REVIEW, bomb := zipped([bytes(MOST_UNPACKED + 1)]), "too large")
    understated = bomb.replace(struct.pack("<I", MOST_UNPACKED + 1), struct.pack("<I", 100))
    yield File("a bomb that gives a false size", REVIEW, understated, "damaged")


def large_files(folder, size, games):
    """A blank picture packs so well that it also fits where a replay or a board is expected."""
    image, cells = screenshot(size)
    blank = encoded(Image.new("RGBA", size), "PNG", compress_level=1)
    yield File("a large screenshot", READ, encoded(image, "JPEG", quality=90), cells)
    yield File("a blank picture", READ, blank, '"refusal"')
    yield File("a picture for a replay", REVIEW, blank, '"message"')
    yield File("a picture for a board", PLAY, blank, '"message"')
    yield File("many replays", REVIEW, zipped([replay(folder)] * games), f'"count": {games}')


def send(guest, file):
    """Gives the seconds until the answer."""
    began, named = time.monotonic(), {} if file.method == READ else {"name": "file"}
    answer = json.dumps(guest.call(file.method, data=file.data, **named))
    assert file.expected in answer, f"{file.name}: {answer[:300]}"
    return time.monotonic() - began


def abandon(guest, file, share):
    """Send that share of a screenshot, and go away."""
    head = f"POST /api/{READ}?arguments=%7B%7D HTTP/1.1\r\nHost: 127.0.0.1:{guest.port}\r\n"
    head += f"Cookie: {guest.headers['Cookie']}\r\nContent-Length: {len(file.data)}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", guest.port)) as line:
        line.sendall(head.encode() + file.data[: round(share * len(file.data))])
        time.sleep(0.2)


def _family(server):
    process = psutil.Process(server.process.pid)
    return [process, *process.children(recursive=True)]


def _total(server, measure):
    total = 0
    for process in _family(server):
        with suppress(psutil.Error):
            total += measure(process)
    return total


def send_together(server, guests, files):
    """Each guest sends every file. Gives the longest wait, and the peak memory of the server and workers."""
    peak = 0
    with ThreadPoolExecutor(len(guests)) as threads:
        work = [threads.submit(lambda guest: [send(guest, file) for file in files], one) for one in guests]
        while not all(each.done() for each in work):
            peak = max(peak, _total(server, lambda process: process.memory_info().rss))
            time.sleep(0.05)
    return max(max(each.result()) for each in work), peak


def check_workers_rest(server):
    """Once nobody waits for them, they stop working, and there are no more than the pool may have."""

    def workers_seconds():
        return _total(server, lambda one: (one.pid != server.process.pid) * sum(one.cpu_times()[:2]))

    def are_at_rest():
        before = workers_seconds()
        time.sleep(0.3)
        return workers_seconds() == before

    wait_until(are_at_rest, 20)
    # Each has a watchdog.
    assert len(_family(server)) - 1 <= 2 * MOST_WORKERS, _family(server)
