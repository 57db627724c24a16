"""Where demine keeps its files."""

import os
from pathlib import Path

import platformdirs

from demine.errors import StorageError


def data_folder() -> Path:
    home = os.environ.get("DEMINE_HOME")
    try:
        folder = Path(home).expanduser() if home else platformdirs.user_data_path("demine", appauthor=False)
    except RuntimeError:
        raise StorageError(
            f"no home folder is known for {home or '~'}; DEMINE_HOME chooses a folder"
        ) from None
    return folder.absolute()
