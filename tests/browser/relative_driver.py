"""Plays a related game's page. Use it as `open_page(f"{server.url}games/NAME", kind=RelativePlayer)`."""

from browser.driver import Player, module

SHOWS_HELP = "document.getElementById('help-dialog').open"
IS_SETTLED = "shell.isIdle() && (shell.board?.view.settled ?? true)"


class RelativePlayer(Player):
    """`read` and `wait_for` see `shell` and its board's `view`. The help of a first visit is closed."""

    def attach(self):
        self.app = self.page.evaluate_handle(module("relatives/play"))
        self.settle()
        if self.read(SHOWS_HELP):
            self.close_help()

    def close_help(self):
        self.press("Enter")
        self.wait_for(f"!{SHOWS_HELP} && {IS_SETTLED}")

    def read(self, expression, argument=None):
        code = f"({{shell, session}}, argument) => ((view) => ({expression}))(shell.board?.view)"
        return self.app.evaluate(code, argument)

    def wait_for(self, condition):
        self.page.wait_for_function(
            f"({{shell}}) => ((view) => ({condition}))(shell.board?.view)", arg=self.app
        )

    def settle(self):
        # Reading is much cheaper than waiting, and is usually enough.
        if not self.read(IS_SETTLED):
            self.wait_for(IS_SETTLED)

    @property
    def state(self):
        while (found := self.read(f"{IS_SETTLED} ? [shell.state] : null")) is None:
            self.wait_for(IS_SETTLED)
        return found[0]

    @property
    def view(self):
        return self.state["view"]

    def spots(self, cells):
        self.settle()
        return self.read(
            """argument.map((cell) => {
                const {camera, canvas} = view, {x, y} = canvas.getBoundingClientRect();
                const [left, top] = camera.toCanvas([camera.geometry.x[cell], camera.geometry.y[cell]]);
                return [x + left / camera.density, y + top / camera.density];
            })""",
            list(cells),
        )

    def play_elsewhere(self, moves):
        """From another tab, with this one closed meanwhile, which is far quicker than showing each move."""
        name = self.read("shell.name")
        self.page.goto("about:blank")
        self.site.send(*({"type": "move", "move": move} for move in moves), room=name)
        self.visit(f"games/{name}")

    def new_game(self, seed=None, **options):
        """Through the dialog. Options are set in the order given."""
        self.page.dispatch_event("#choose", "click")
        self.page.wait_for_selector("#new-dialog[open]")
        for name, value in options.items():
            field = self.page.locator(f'#new-form [name="{name}"]')
            kind = field.first.evaluate("(field) => field.type")
            if kind == "radio":
                self.page.check(f'#new-form [name="{name}"][value="{value}"]')
            elif kind == "checkbox":
                field.set_checked(value)
            elif kind == "select-one":
                field.select_option(str(value))
            else:
                field.fill(str(value))
        self.page.fill("#seed", "" if seed is None else str(seed))
        self.press("Enter")
        self.page.wait_for_selector("#new-dialog", state="hidden")
        self.settle()
