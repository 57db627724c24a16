"""Plays the page in Chromium as a person would. The benchmark and the screenshot use it too."""

import base64
import json
import secrets
import shutil
from functools import lru_cache
from io import BytesIO
from statistics import fmean
from urllib.parse import urlsplit

from PIL import Image
from support import wait_until
from websockets.sync.client import connect

import demine

WRONG_FLAG, MINE, FATAL_MINE, COVERED, FLAG, QUESTION = 249, 250, 252, 253, 254, 255

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# JavaScript that gives the promise of one of the open page's modules. They lie where its icon does.
LOAD = "((name) => import(new URL(`${name}.js`, document.querySelector('link[rel=icon]').href)))"

# The shell is Chromium without its window, and runs the tests in two thirds of the time.
FULL_FIRST = "chromium", "chromium-browser", "google-chrome", "chromium-headless-shell"
SHELL_FIRST = FULL_FIRST[-1], *FULL_FIRST[:-1]


def system_chromium(names=FULL_FIRST):
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, names=FULL_FIRST):
    """The system's Chromium, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium(names), args=["--disable-quic"])


def module(name):
    return f"{LOAD}('{name}')"


class Site:
    """Where the page is served, and what another tab could do there."""

    def __init__(self, url):
        self.url, self.origin = url, "{0.scheme}://{0.netloc}".format(urlsplit(url))
        self.game = None
        """The id of the game that was dealt last."""

    def link(self, path):
        """The address of a page such as `review#game=1`."""
        return self.url + path

    def storing(self, items):
        """The `storage_state` of a browser that has these in its localStorage."""
        storage = [{"name": name, "value": value} for name, value in items.items()]
        return {"origins": [{"origin": self.origin, "localStorage": storage}]}

    def send(self, *messages, room="classic"):
        """Send a room some commands, all of which must be accepted, and give the last reply."""
        address = f"{self.url.replace('http', 'ws')}ws?room={room}&client={secrets.token_hex()}"
        with connect(address, origin=self.origin, max_size=None, proxy=None) as socket:
            reply = json.loads(socket.recv())
            for seq, message in enumerate(messages, 1):
                socket.send(json.dumps({"seq": seq, "game": reply["game"], **message}))
                while (reply := json.loads(socket.recv())).get("ack") != seq:
                    pass
                assert reply["type"] != "error", reply
        return reply

    def deal(self, board, *, rules="classic", seed=None, first_click=None):
        """Start a game. Given a seed, the result is the library's copy of that game."""
        settings = {"rules": rules, "first_click": first_click or ("any" if rules == "netlogo" else "safe")}
        new = {"type": "new", "board": board, "mode": "plain", "seed": None if seed is None else str(seed)}
        self.game = self.send({"type": "overlay", "on": False}, new | settings)["game"]
        return demine.Game(demine.Board.parse(board), seed=seed, **settings)


class Player:
    """Acts only through the mouse, fingers and keys. It reads the page's own modules to see the outcome."""

    def __init__(self, page, site, path=""):
        """`site` is a Site, or a server's address."""
        self.page = page
        self.mouse = page.mouse
        self.site = site if isinstance(site, Site) else Site(site)
        self._devtools = None
        self.visit(path)

    def visit(self, path=""):
        self.page.goto(self.site.link(path))
        self.attach()

    def find_app(self):
        self.app = self.page.evaluate_handle(f"{module('main')}.then((main) => main.game)")

    def attach(self):
        self.find_app()
        self.await_profile()
        self.settle()
        self.await_extras()

    def await_profile(self):
        self.page.evaluate(f"{module('profile')}.then(({{profile}}) => profile.loaded)")

    def await_extras(self):
        """They load after the board, and would fail loudly if a test stopped its server first."""
        names = "/(picker|statistics|drop|rebinding|backup).css$/"
        self.wait_for(f"[...document.styleSheets].filter(({{href}}) => {names}.test(href)).length === 5")

    def reload(self):
        self.page.reload()
        self.attach()

    def deal(self, board, **settings):
        """Start a game from elsewhere and wait until the page shows it, which is cheaper than a new page."""
        game = self.site.deal(board, **settings)
        self.wait_for(f"session.state.game === {json.dumps(self.site.game)} && view.settled")
        return game

    def read(self, expression, argument=None):
        """It sees `session`, `view`, `argument` and `load`, which gives a module of the page by its name."""
        code = f"({{session, view}}, argument, load = {LOAD}) => ({expression})"
        return self.app.evaluate(code, argument)

    def wait_for(self, condition):
        # Reading is much cheaper than waiting, and is often enough.
        if not self.read(f"!!({condition})"):
            self.page.wait_for_function(f"({{session, view}}) => ({condition})", arg=self.app)

    def read_when_idle(self, expression):
        while (found := self.read(f"session.idle ? [{expression}] : null")) is None:
            self.wait_for("session.idle")
        return found[0]

    def count_moves(self):
        """From now on `moves` is how many have been made."""
        listen = "session.changed.listen(({move}) => { window.moves += !!move; })"
        self.read(f"(window.moves ?? {listen}, window.moves = 0)")

    def hold_calls(self, method, count):
        """The next few calls of a method wait in this list, as Playwright's routes."""
        held = []
        self.page.route(
            f"**/api/{method}", lambda route: held.append(route) if len(held) < count else route.continue_()
        )
        return held

    def wait_until(self, condition):
        """Wait for something in Python, while Playwright's handlers keep running."""
        wait_until(lambda: self.page.wait_for_timeout(1) or condition())

    def stop_time(self):
        """From now on the page's timers and frames come only by `page.clock`, which must be installed."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 600)

    def settle(self):
        """Wait until every move is answered and drawn, and a loss is judged."""
        judging = "session.state?.status === 'lost' && session.state.result && session.state.cause === null"
        self.wait_for(f"session.idle && view.settled && !({judging})")

    @property
    def state(self):
        return self.read_when_idle("session.state")

    @property
    def cells(self):
        text = self.read_when_idle(
            "btoa(Array.from(session.cells, (code) => String.fromCharCode(code)).join(''))"
        )
        return list(base64.b64decode(text))

    @property
    def numbers(self):
        """As in `Position.numbers`."""
        return [code if code < 100 else None for code in self.cells]

    @property
    def position(self):
        return demine.Position(demine.Board.parse(self.state["board"]), self.numbers)

    @property
    def annotations(self):
        """What is drawn over the cells, less the kinds of which there are none."""
        self.settle()
        drawn = self.read("{...view.annotations, names: [...(view.annotations?.names ?? [])]}")
        return {kind: cells for kind, cells in drawn.items() if cells}

    @property
    def depressed(self):
        return set(self.read("view.highlights.pressed"))

    @property
    def camera(self):
        """Where the board lies in the window, in CSS pixels."""
        return self.read("""(({camera, canvas}) => {
            const {x, y} = canvas.getBoundingClientRect();
            const [scale, left, top] = [camera.scale, camera.left, camera.top].map((n) => n / camera.density);
            const {width, height} = camera.geometry;
            return {scale, left: x + left, top: y + top, width: width * scale, height: height * scale,
                    board: session?.state.board, turned: camera.geometry.isTurned};
        })(view)""")

    def spots(self, cells, towards_corner=0.0, corner=0):
        """Points of the window in these cells, by the library's polygons and not the page's geometry."""
        camera = self.camera
        grid = demine.Board.parse(camera["board"]).grid
        found = []
        for polygon in map(grid.polygon, cells):
            centre = map(fmean, zip(*polygon, strict=True))
            point = [
                c + towards_corner * (p - c)
                for c, p in zip(centre, polygon[corner % len(polygon)], strict=True)
            ]
            point = [p - least for p, least in zip(point, top_left(grid), strict=True)]
            x, y = reversed(point) if camera["turned"] else point
            found.append((camera["left"] + x * camera["scale"], camera["top"] + y * camera["scale"]))
        return found

    def spot(self, cell, **aim):
        return self.spots([cell], **aim)[0]

    def point(self, cell):
        self.mouse.move(*self.spot(cell))

    def click(self, *cells, button="left"):
        for spot in self.spots(cells):
            self.mouse.click(*spot, button=button)

    def flag(self, *cells):
        self.click(*cells, button="right")

    def tap(self, *cells):
        for spot in self.spots(cells):
            self.page.touchscreen.tap(*spot)

    def touch(self, phase, *spots):
        """`phase` is Start, Move, End or Cancel; `spots` are the fingers that are then down."""
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def menu(self, item):
        self.page.get_by_role("button", name="Menu").click()
        self.page.locator("#menu-dialog").get_by_role("button", name=item).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def text(self, element_id):
        return self.page.locator(f"#{element_id}").inner_text()

    def picture(self, **clip):
        """Of the window or, far more cheaply, of the part at `x` and `y` with a `width` and `height`."""
        self.settle()
        return Image.open(BytesIO(self.page.screenshot(scale="css", clip=clip or None))).convert("RGB")

    def ground(self, cell):
        """The colour of a cell on the screen, clear of what stands on it."""
        self.settle()
        x, y = map(int, self.spot(cell, towards_corner=0.68, corner=1))
        return self.picture(x=x, y=y, width=1, height=1).getpixel((0, 0))

    def look(self, cell):
        """The pixels in the middle of a cell."""
        (x, y), side = self.spot(cell), round(self.camera["scale"])
        return self.picture(x=round(x - side / 2), y=round(y - side / 2), width=side, height=side)


@lru_cache
def top_left(grid):
    """The corner of the box around a grid's polygons. On a huge grid, the first rows tell it."""
    corners = [corner for cell in range(min(len(grid), 2000)) for corner in grid.polygon(cell)]
    return tuple(map(min, zip(*corners, strict=True)))


def with_a_clock(page):
    page.clock.install()


def middle(game):
    grid = game.board.grid
    return grid.cell(grid.width // 2, grid.height // 2)


def safe_moves(game):
    """Win the library's copy of a game whose mines are laid, giving each cell as it is opened."""
    for cell in range(len(game.board.grid)):
        if cell not in game.layout.mines and game.open(cell):
            yield cell


def covered_safe(game):
    numbers = game.position.numbers
    return [cell for cell, number in enumerate(numbers) if number is None and cell not in game.layout.mines]


def chordable(game):
    """A 1 with more than one safe cell still covered around it: the clue, its mine and those cells."""
    covered = set(covered_safe(game))
    for cell, number in enumerate(game.position.numbers):
        around = set(game.board.grid.neighbors[cell])
        if number == 1 and len(around & covered) > 1:
            return cell, min(around & game.layout.mines), sorted(around & covered)
    raise LookupError("this seed has no such clue")


def hue(color):
    """Which of the three colours stands out, if any does."""
    top, second, _ = sorted(color, reverse=True)
    return ("red", "green", "blue")[color.index(top)] if top - second > 15 else "grey"
