"""Where everything that the app stores is kept."""

import os
from pathlib import Path


def data_folder() -> Path:
    if chosen := os.environ.get("RUNDOWN_DATA_DIR"):
        return Path(chosen)
    import platformdirs

    return Path(platformdirs.user_data_dir("Rundown", appauthor=False))
