"""Compiles the C kernel as the package is built. Without a compiler the build goes on, and the numpy twin runs."""

import runpy
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_kernel(source: Path, checksum: int, library: Path) -> None:
    # setuptools knows how to find each system's compiler. No flag ties the result to this processor.
    from setuptools._distutils.ccompiler import new_compiler
    from setuptools._distutils.sysconfig import customize_compiler

    compiler = new_compiler()
    customize_compiler(compiler)
    flags = ["/O2"] if compiler.compiler_type == "msvc" else ["-O3", "-std=c99", "-g0", "-fno-wrapv"]
    with tempfile.TemporaryDirectory() as folder:
        objects = compiler.compile([str(source)], folder, [("SOURCE_CHECKSUM", f"{checksum}u")], extra_postargs=flags)
        compiler.link_shared_object(objects, str(library), build_temp=folder)


class KernelHook(BuildHookInterface):  # type: ignore[type-arg]  # Its parameters vary with the version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        kernel = runpy.run_path(str(Path(self.root, "bots/rundown_bots/odds/compiled.py")))
        self._folder = tempfile.TemporaryDirectory()
        editable = version == "editable"
        library = kernel["LIBRARY"] if editable else Path(self._folder.name, kernel["LIBRARY"].name)
        try:
            library.unlink(missing_ok=True)
            compile_kernel(kernel["SOURCE"], kernel["source_checksum"](), library)
        except Exception as error:
            self.app.display_warning(f"The C kernel was not built ({error}). Rundown will simulate with numpy.")
            return
        if not editable:
            build_data["force_include"][str(library)] = f"rundown_bots/odds/{library.name}"
            build_data["pure_python"] = False
            build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
