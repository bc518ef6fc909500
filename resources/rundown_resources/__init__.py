"""Files that ship with the app. Each generated one has its script in `scripts/`."""

from pathlib import Path

FOLDER = Path(__file__).parent
