"""Each site's reader beside the PokerStars one, and how an import of all sites grows. Needs Linux.

Usage: python benchmarks/importing.py [readers] [growth] [--hands N] [--real FOLDER]

The hands are the made-up ones of the tests, with new numbers. `--real` takes a folder of real files instead, for
`readers`.
"""

import argparse
import re
import tempfile
import time
from collections import defaultdict
from itertools import count
from pathlib import Path

from library import IMPORT, run

from rundown_engine.history.formats.files import Pasted, Reader
from rundown_engine.history.formats.reading import Found
from rundown_engine.history.formats.site_text import write_hand

SAMPLES = Path(__file__).parents[1] / "tests" / "cases" / "sites"
HANDS_A_SAMPLE = 3
ROUNDS = 5
NUMBER = re.compile(r'(HandId: #|[Ff]or Game |gamecode="|Hand #|Game ID: |starting hand #|\(id: )\w+')


def repeated(sample, hands):
    """A log has one header, and the others' files may simply be joined."""
    header, rest = sample.split("\n", 1) if sample.startswith("entry,") else ("", sample)
    numbers = count(1)
    copies = (NUMBER.sub(lambda found: f"{found[1]}{next(numbers)}", rest) for _ in range(hands // HANDS_A_SAMPLE))
    return f"{header}\n" + ("" if header else "\n").join(copies)


def samples(hands):
    return {path.stem: repeated(path.read_text(encoding="utf-8"), hands) for path in sorted(SAMPLES.iterdir())}


def seconds_to_read(sources):
    used = time.process_time()
    found = [outcome for _, outcome in Reader(sources) if isinstance(outcome, Found)]
    return time.process_time() - used, found


def readers(hands, real):
    """The same hands are read as the site writes them and as PokerStars would, in turns."""
    sources = defaultdict(list)
    for path in sorted(real.glob("*/*")) if real else ():
        sources[path.parent.name].append(path)
    print("Hands a second of CPU, and the share of PokerStars text's (target: at least 0.5)")
    for site, own in (sources or {site: [Pasted(text)] for site, text in samples(hands).items()}).items():
        _, found = seconds_to_read(own)
        as_pokerstars = [Pasted("\n\n".join(write_hand(each.record) for each in found))]
        rounds = [(seconds_to_read(own)[0], seconds_to_read(as_pokerstars)[0]) for _ in range(ROUNDS)]
        ours, theirs = (len(found) / min(seconds) for seconds in zip(*rounds, strict=True))
        print(f"  {site:12}{ours:7,.0f}{theirs:7,.0f}{ours / theirs:6.2f}")


def growth(hands, folder):
    sites = len(list(SAMPLES.iterdir()))
    seconds = []
    for size in (hands // 10, hands):
        files = folder / f"{size} hands"
        files.mkdir()
        for site, text in samples(size // sites).items():
            (files / site).write_text(text, encoding="utf-8")
        cpu, _, megabytes = run(*IMPORT, files, data=folder / "library", one_core=True)
        seconds.append(cpu)
        print(f"{size:,} hands, a file for each site: {cpu:.1f} s of CPU, at most {megabytes} MB")
    print(f"Growth in CPU time: {seconds[1] / seconds[0]:.1f} times (target: at most 12)")
    print(f"Finding the hands in one file of {hands:,}, against one of {hands // 10:,}")
    for path in sorted(SAMPLES.iterdir()):
        small, large = (seconds_to_split(path, size, folder) for size in (hands // 10, hands))
        print(f"  {path.stem:12}{large / small:5.1f} times")


def seconds_to_split(sample, hands, folder):
    """Each hand is then read alone, so only this part could grow faster than the file."""
    path = folder / "one site"
    path.write_text(repeated(sample.read_text(encoding="utf-8"), hands), encoding="utf-8")
    used = time.process_time()
    assert sum(1 for _ in Reader([path]).pieces()) == hands - hands % HANDS_A_SAMPLE
    return time.process_time() - used


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["readers", "growth"])
    parser.add_argument("--hands", type=int, default=100_000, help="for growth; readers takes a hundredth")
    parser.add_argument("--real", type=Path, help="a folder with a folder of files for each site")
    chosen = parser.parse_args()
    if "readers" in chosen.parts:
        readers(chosen.hands // 100, chosen.real)
    if "growth" in chosen.parts:
        with tempfile.TemporaryDirectory() as scratch:
            growth(chosen.hands, Path(scratch))
