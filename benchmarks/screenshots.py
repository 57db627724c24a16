"""How many real screenshots are read right, and what a 4K one costs.

Give other folders with an `expected.json` like that of ../shared/screenshots to score them too.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from screenshot_support import desktop, drawn, midgame, rows_of, samples, score  # noqa: E402

from demine import Position  # noqa: E402
from demine.errors import NoBoardError  # noqa: E402
from demine.formats.screenshot import reading_of  # noqa: E402

LEAST_OF_SAMPLES, LEAST_OF_OTHERS = 0.9, 0.8
MOST_SECONDS, MOST_MEGABYTES = 2, 300


def accuracy(folder: Path, least: float) -> bool:
    entries = samples(folder)
    boards = sum(not each["refuse"] for each in entries)
    right = refused = silent = 0
    for each in entries:
        try:
            reading = reading_of((folder / each["file"]).read_bytes())
        except NoBoardError as error:
            refused += each["refuse"]
            if not each["refuse"]:
                print(f"  {each['file']}: {error}")
            continue
        if each["refuse"]:
            print(f"  {each['file']}: not refused")
            continue
        result = score(reading, each)
        right, silent = right + result.is_right, silent + result.silent
        if not result.is_right:
            print(f"  {each['file']}: {len(reading.doubtful)} in doubt, {result.silent} silently wrong")
    print(
        f"{folder.name}: {right} of {boards} read right (target {least:.0%}), "
        f"{refused} of {len(entries) - boards} refused, {silent} cells silently wrong"
    )
    return right >= least * boards and refused == len(entries) - boards and not silent


def cost(name: str, pitch: int, folder: str) -> bool:
    """Of the whole command, on an expert board in a 4K desktop."""
    position, path = midgame("30x16/99", rounds=6), Path(folder, name)
    desktop((3840, 2160), drawn(rows_of(position), pitch=pitch), (700, 400)).save(path)
    # A child starts with the peak memory of its parent, so a small process stands between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-m", "demine", "solve", "--json", str(path)]
    answer, used = subprocess.check_output(command, text=True).splitlines()
    seconds, peak = map(float, used.split())
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    is_right = Position.parse(json.loads(answer)["position"]) == position
    print(f"4K {name}, pitch {pitch}: {seconds:.2f} s of CPU, {megabytes:.0f} MB, right: {is_right}")
    return is_right and seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES


def main() -> None:
    met = [accuracy(ROOT.parent / "shared" / "screenshots", LEAST_OF_SAMPLES)]
    met += [accuracy(Path(folder), LEAST_OF_OTHERS) for folder in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        met += [cost(name, pitch, folder) for name, pitch in (("a.png", 16), ("a.jpg", 48), ("a.bmp", 100))]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
