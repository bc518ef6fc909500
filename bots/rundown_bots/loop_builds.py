"""Where the compiled loops lie, which build suits this processor, and whether it was made from today's sources.

The build reads this file too, before anything is installed, so importing it needs only the standard library.
"""

import zlib
from importlib import import_module
from pathlib import Path

SOURCES = Path(__file__).with_name("loops")
BUILDS = SOURCES / "built"
CHECKSUM_FILE = "sources.crc32"

BASELINE = "baseline"
AVX2 = "avx2"
_REMEDY = "Start it with `python run.py`, install it again, or run `python packaging/build_hook.py`."


def source_files() -> list[Path]:
    return sorted(path for path in SOURCES.glob("[!_.]*") if path.suffix in {".py", ".pxd"})


def source_checksum() -> str:
    return str(zlib.crc32(b"".join(path.read_bytes() for path in source_files())))


def processor_level() -> str:
    """numpy has asked the processor and the system already, and it heeds NPY_DISABLE_CPU_FEATURES."""
    features = import_module("numpy._core._multiarray_umath").__cpu_features__
    # Before 2.4 it has no name for the whole of x86-64-v3, but no processor has these two without the rest.
    return AVX2 if features.get("X86_V3", features.get("AVX2") and features.get("FMA3")) else BASELINE


def checked_build() -> Path:
    folder = BUILDS / processor_level()
    stamp = folder / CHECKSUM_FILE
    if not stamp.exists():
        raise ImportError(f"Rundown's loops are not compiled. {_REMEDY}")
    # A frozen app carries no sources to compare with.
    if any(path.suffix == ".py" for path in source_files()) and stamp.read_text() != source_checksum():
        raise ImportError(f"Rundown's loops have changed since they were compiled. {_REMEDY}")
    return folder
