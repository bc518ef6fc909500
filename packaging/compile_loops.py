"""Compiles bots/rundown_bots/loops: Cython turns each module into C, and the clang in `ziglang` compiles that.

The modules use Python's stable ABI, so one build serves every Python from 3.11 on. Each result is kept in a cache
under a digest of all that went into it.
"""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

_BOTS = Path(__file__).resolve().parents[1] / "bots"
_BUILDS = runpy.run_path(str(_BOTS / "rundown_bots" / "loop_builds.py"))
IN_PLACE: Path = _BUILDS["BUILDS"]

_DIRECTIVES = (
    "language_level=3,infer_types=True,boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False,binding=False,"
    "legacy_implicit_noexcept=True"  # A cfunc raises nothing unless it says so, so its callers check nothing.
)
_FLAGS = (
    *("-c", "-O3", "-g0", "-w", "-fvisibility=hidden", "-fno-stack-protector", "-fno-math-errno"),
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",
    # Cards are random, so a branch on them is often mispredicted. Conditional moves must stay what they are.
    *("-mllvm", "-x86-cmov-converter=false", "-fomit-frame-pointer"),
    "-fno-strict-aliasing",  # The loops read one array as items of several sizes.
    # Floats are multiplied and added in two steps, so that a seed gives the same result on every processor.
    *("-ffp-contract=off", "-fno-trapping-math"),
    *("-DNDEBUG", "-DPy_LIMITED_API=0x030B0000"),
)
# The baseline is what numpy itself needs.
_PROCESSORS = {
    "x86_64": {_BUILDS["BASELINE"]: "x86_64_v2", _BUILDS["AVX2"]: "x86_64_v3"},
    "aarch64": {_BUILDS["BASELINE"]: "baseline"},
}


_SYSTEMS = {"linux": "linux-gnu.2.28", "darwin": "macos.12.0", "win32": "windows-gnu"}


class CompileError(Exception):
    pass


@dataclass(frozen=True)
class Target:
    system: str
    processor: str
    python_headers: Path = Path(sysconfig.get_path("include"))

    @classmethod
    def of_this_python(cls) -> "Target":
        machine = sysconfig.get_platform() if sys.platform == "win32" else os.uname().machine
        if machine.endswith(("x86_64", "amd64")):
            return cls(sys.platform, "x86_64")
        if machine.endswith(("aarch64", "arm64")):
            return cls(sys.platform, "aarch64")
        raise CompileError(f"Rundown needs an x86-64 or arm64 processor, and this Python is for {machine}.")

    @property
    def suffix(self) -> str:
        return ".pyd" if self.system == "win32" else ".abi3.so"

    @property
    def wheel_tag(self) -> str:
        is_arm = self.processor == "aarch64"
        platforms = {
            "linux": f"linux_{self.processor}",
            "darwin": "macosx_12_0_arm64" if is_arm else "macosx_12_0_x86_64",
            "win32": "win_arm64" if is_arm else "win_amd64",
        }
        return f"cp311-abi3-{platforms[self.system]}"

    def compiler_flags(self) -> list[str]:
        if self.system == "win32":
            return ["-DMS_WIN64"]
        # Debian keeps pyconfig.h beside Python's own folder of headers.
        return ["-fPIC", f"-idirafter{self.python_headers.parent}"]

    def linker_flags(self) -> list[str]:
        if self.system == "win32":
            return [str(self.python_headers.parent / "libs" / "python3.lib")]
        return ["-undefined", "dynamic_lookup"] if self.system == "darwin" else []


def build(destination: Path, target: Target) -> None:
    """Leaves a folder for each processor level in `destination`, and writes only the files that differ."""
    levels = _PROCESSORS[target.processor]
    sources: list[Path] = _BUILDS["source_files"]()
    checksum = _BUILDS["source_checksum"]()
    shared = [Path(__file__), *(path for path in sources if path.suffix == ".pxd")]
    try:
        tools = version("cython"), version("ziglang")
    except PackageNotFoundError:
        raise CompileError("Install the packages that pyproject.toml lists under [build-system].") from None
    recipe = f"{target} {tools}".encode() + b"".join(map(Path.read_bytes, shared))
    modules = [path for path in sources if path.suffix == ".py"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        cached = list(pool.map(lambda module: _cached(module, recipe, target), modules))
    for level in levels:
        wanted = {
            module.stem + target.suffix: (folder / level).read_bytes()
            for module, folder in zip(modules, cached, strict=True)
        }
        _mirror(destination / level, wanted | {_BUILDS["CHECKSUM_FILE"]: checksum.encode()})


def _cached(module: Path, recipe: bytes, target: Target) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rundown-loops"
    folder = cache / f"{module.stem}-{hashlib.sha256(recipe + module.read_bytes()).hexdigest()[:24]}"
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            built = _compile(module, target, Path(scratch))
            try:
                built.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build has just made the same.
                    raise
    return folder


def _compile(module: Path, target: Target, scratch: Path) -> Path:
    if not (target.python_headers / "Python.h").exists():
        raise CompileError(f"Python.h is not in {target.python_headers}. Install Python's headers (python3-dev).")
    c_file, built = scratch / f"{module.stem}.c", scratch / "built"
    built.mkdir()
    _run("cython", "-X", _DIRECTIVES, "-I", ".", str(module.relative_to(_BOTS)), "-o", str(c_file), folder=_BOTS)
    zig = "ziglang", "cc", "-target", f"{target.processor}-{_SYSTEMS[target.system]}"
    flags, library = [*_FLAGS, f"-I{target.python_headers}", *target.compiler_flags()], module.stem + target.suffix
    for level, processor in _PROCESSORS[target.processor].items():
        _run(*zig, *flags, f"-mcpu={processor}", c_file.name, "-o", "loop.o", folder=scratch)
        # Linking names no processor, or zig would build the system's start-up code again for each.
        _run(*zig, "-shared", "-O2", "-s", "loop.o", *target.linker_flags(), "-o", library, folder=scratch)
        shutil.move(scratch / library, built / level)
    return built


def _run(tool: str, *arguments: str, folder: Path) -> None:
    done = subprocess.run([sys.executable, "-m", tool, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        lines = [line for line in (done.stdout + done.stderr).splitlines() if "Implicit noexcept" not in line]
        raise CompileError("\n".join([f"{tool} failed:", *lines]))


def _mirror(folder: Path, wanted: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        # Removed and not overwritten, because a running program may have the old file mapped.
        if path.read_bytes() != wanted.get(path.name):
            path.unlink()
    for name, content in wanted.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(content)
