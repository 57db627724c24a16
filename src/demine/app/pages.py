"""The pages: each one's address from the top, and its file in the folder `page`."""

from demine.relatives.catalog import CATALOG

PAGES = {
    "": "index.html",
    **{
        name: f"study/{name}.html"
        for name in ("analysis", "tutorial", "puzzles", "review", "drills", "progress")
    },
    "race": "race/race.html",
    "games": "relatives/index.html",
    **{f"games/{name}": "relatives/play.html" for name in CATALOG},
}
