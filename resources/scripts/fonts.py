"""Cuts the Inter typeface down to the weights and alphabets that the app shows.

Needs fonttools and brotli. Give it the `web` folder of Inter 4.1, which is also in the npm package inter-ui.
"""

import subprocess
import sys
from pathlib import Path

from rundown_resources import FOLDER

WEIGHTS = ("Regular", "SemiBold")
# Latin, Greek and Cyrillic for players' names, then punctuation, currencies, arrows and signs.
CHARACTERS = "20-24F,370-4FF,1E00-1EFF,2000-206F,20A0-20BF,2116,2122,2190-2195,2212,2248,2260-2265,2318,25B2-25CF,2713"

if __name__ == "__main__":
    for weight in WEIGHTS:
        source, target = Path(sys.argv[1]) / f"Inter-{weight}.woff2", FOLDER / "fonts" / f"Inter-{weight}.ttf"
        options = [f"--unicodes={CHARACTERS}", "--layout-features=kern,tnum,mark,ccmp", "--name-IDs=*", "--flavor=none"]
        subprocess.run(
            [sys.executable, "-m", "fontTools.subset", source, *options, f"--output-file={target}"], check=True
        )
