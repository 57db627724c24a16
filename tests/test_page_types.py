"""The page's generated files follow the Python."""

import runpy
from pathlib import Path

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "page_types.py"))


def test_the_generated_files_are_current():
    wanted = TOOL["generated"]()
    assert set(TOOL["FOLDER"].iterdir()) == set(wanted)
    for path, text in wanted.items():
        assert path.read_text("utf-8") == text, "run python tools/page_types.py"
