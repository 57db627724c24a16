"""The page's own files.

A page is about 90 small files. Starlette's `StaticFiles` takes each through four threads, which delays
the first board by a quarter of a second, so these are read on the loop. The pages ask for them in a folder
that is named after their state when the server started, so a browser may keep them without asking again.
"""

from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from zlib import crc32

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from demine.app import pages

FOLDER = Path(__file__).parents[1] / "page"
PAGES = {f"/{name}": file for name, file in pages.PAGES.items()}
# Not from `mimetypes`: Windows fills that from its registry, which is often wrong.
KINDS = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
KEEP = "max-age=31536000, immutable"


def file_routes(with_cookies: Callable[[Request, Response], Response]) -> list[Route]:
    """A request only chooses among the files listed here, so no path can lead outside the folder."""
    found = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*") if path.suffix in KINDS}
    lasting = f"/page-{_version_of(found.values())}/"
    files = {folder + name: path for name, path in found.items() for folder in ("/page/", lasting)}
    files |= {address: FOLDER / name for address, name in PAGES.items()}

    async def send(request: Request) -> Response:
        address = request.scope["path"]
        file = files.get(address)
        if file is None:
            return Response("Not Found", 404, media_type="text/plain")
        body = file.read_bytes()
        if address.startswith(lasting):
            return Response(body, 200, {"cache-control": KEEP}, KINDS[file.suffix])
        if address in PAGES:
            body = body.replace(b'="/page/', f'="{lasting}'.encode())
        tag = f'"{len(body):x}-{crc32(body):x}"'
        is_known = request.headers.get("if-none-match") == tag
        response = Response(
            b"" if is_known else body, 304 if is_known else 200, {"etag": tag}, KINDS[file.suffix]
        )
        return with_cookies(request, response) if address in PAGES else response

    return [Route(address, send) for address in (*PAGES, "/page/{name:path}", lasting + "{name:path}")]


def _version_of(files: Iterable[Path]) -> str:
    digest = sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:12]
