"""Builds the package from `settings.ini`. A wheel has its link path compiled, if there is a C compiler."""

import configparser
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError

parser = configparser.ConfigParser()
parser.read("settings.ini", encoding="utf-8")
settings = parser["DEFAULT"]
TUNING = [  # for GCC, and any compiler that takes them
    "-fno-semantic-interposition",  # these two let the IR's accessors be inlined
    "--param=max-inline-insns-auto=70",
    "--param=builtin-expect-probability=100",  # moves error paths out of the hot code
    "-fno-plt",
    "-fomit-frame-pointer",
    "-Wno-misleading-indentation",  # quadratic in the length of a file: it would double the build's time
    "-flto=auto",  # spreads the one large file over all cores
]
RECORDING = [  # for a build that only counts its branches, and so can do without the slowest passes
    "-fprofile-generate",
    "--param=inline-unit-growth=0",
    "-fira-region=one",
    *(f"-fno-{name}" for name in ("gcse", "schedule-insns2", "crossjumping", "rerun-cse-after-loop")),
    *(f"-fno-tree-{name}" for name in ("pre", "dominator-opts", "loop-optimize", "tail-merge")),
]
GUIDED = ["-fprofile-use", "-Wno-error"]


def can_compile(options: list[str]) -> bool:
    """Whether this platform's compiler builds, with these options, a file that includes Python's header."""
    from distutils import ccompiler, errors  # setuptools supplies these
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n")
        try:
            compiler = ccompiler.new_compiler()
            customize_compiler(compiler)
            headers = [sysconfig.get_path("include")]
            objects = compiler.compile([str(probe)], folder, include_dirs=headers, extra_postargs=options)
            if options:
                compiler.link_shared_object(objects, "probe.so", folder, extra_postargs=options)
        except errors.CCompilerError, errors.DistutilsError, OSError:
            return False
    return True


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv:  # an editable install runs the source
        return []
    for leftover in [*Path("build").glob("lib*"), *Path("build").glob("temp*")]:  # old extensions and counts
        shutil.rmtree(leftover)
    if os.environ.get("DXIL_NB_PURE") or not can_compile([]):
        return []
    from mypyc.build import mypycify

    layers = [Path("dxil_nb", layer) for layer in settings["compiled"].split()]
    sources = sorted(str(path) for layer in layers for path in layer.rglob("*.py") if path.stem != "__init__")
    arguments = ["--follow-imports=silent", *sources]
    return mypycify(arguments, opt_level="2", debug_level="0", group_name="dxil_nb._native")


class GuidedBuild(build_ext):
    """With GCC, compiles twice: the first build links the samples, and its counts guide the second."""

    def build_extensions(self) -> None:
        if sys.platform != "linux" or not can_compile(TUNING):
            return super().build_extensions()
        library, *shims = self.extensions
        usual = library.extra_compile_args

        def build(options: list[str]) -> None:
            library.extra_compile_args = [*usual, *TUNING, *options]
            library.extra_link_args = ["-O2", *TUNING, *options]
            self.build_extension(library)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.build_extension, shims))
        self.force = True
        if Path("tests_data").is_dir() and can_compile([*TUNING, *RECORDING]):
            path = os.pathsep.join([self.build_lib, *filter(None, [os.environ.get("PYTHONPATH")])])
            try:
                build(RECORDING)
                subprocess.run(
                    [sys.executable, "-BP", "tools/training.py"],
                    env=os.environ | {"PYTHONPATH": path},
                    check=True,
                )
                return build(GUIDED)
            except (CCompilerError, subprocess.CalledProcessError) as error:  # as when cross-compiling
                self.warn(f"building without a profile: {error}")
        build([])


setup(
    version=settings["version"],
    description=settings["description"],
    packages=find_packages(include=["dxil_nb*"]),
    install_requires=settings["requirements"].split(),
    extras_require={"dask": ["distributed"]},
    entry_points={"console_scripts": settings["console_scripts"].split()},
    ext_modules=extensions(),
    cmdclass={"build_ext": GuidedBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
