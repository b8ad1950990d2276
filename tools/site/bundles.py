"""Python's files for the site, as bundles that js/site/files.js unpacks.

The early bundles are fetched before the first move, so they hold only what a game needs. Each of
the late ones is fetched when one of its modules is first imported.
"""

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

from tools.site.cache import CACHE, PYODIDE, ROOT, cached, digest, for_browser, for_python

HERE = Path(__file__).parent
REQUIREMENTS = HERE / "requirements.txt"
EARLY_MODULES = HERE / "early-modules.txt"
EARLY_BUNDLES = "library", "packages", "application", "engine"
LATE_PACKAGES = "numpy", "chardet", "dateutil", "idna"
BOOK_FILES = "outflank/engine/book_path.py", "outflank/engine/shipped.book"
UNUSED = re.compile(
    r"\.(pyi|pyc|pxd|h|c|a|typed)$|^bin/|\.dist-info/|/tests/|^numpy/(f2py|testing)/"
    r"|^pydantic/(v1/|mypy)|^anyio/(_backends/_trio|pytest_plugin)"
    r"|^outflank/(web/static|cli|arena|classroom|protocols|training)/|^outflank/.*\.so$"
)

_PYODIDE = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
_VERSION = _PYODIDE["python"].rpartition(".")[0]
LIBRARY = f"/lib/python{_VERSION}/"
_COMPILED = re.compile(r"(?!.*/anyio/(abc/)?__init__).*\.py")  # Those two read their own source.

Files = dict[str, bytes]  # By path.


def make_bundles() -> tuple[Files, dict[str, str]]:
    """The bundles by their file names, and the late one that has each of the other modules."""
    groups: defaultdict[str, Files] = defaultdict(dict)
    early, late = set(re.sub("#.*", "", EARLY_MODULES.read_text()).split()), {}
    packages = files_in(install_packages()) | files_in(ROOT / "src")
    for folder, files in (LIBRARY, _library()), (f"{LIBRARY}site-packages/", packages):
        for path, content in files.items():
            if UNUSED.search(path):
                continue
            module = _module_of(path)
            package = module.partition(".")[0]
            if path in BOOK_FILES:
                group, late["outflank.engine.book_path"] = "book", "book.bin"
            elif package == "outflank":
                group = "engine" if "/shipped." in path else "application"
            elif module in early:
                group = "library" if folder == LIBRARY else "packages"
            elif package in LATE_PACKAGES:
                group, late[package] = package, f"{package}.bin"
            else:
                group, late[module] = "rest", "rest.bin"
            groups[group][folder + path] = content
    return {f"{name}.bin": _pack(name, files) for name, files in _compile(groups).items()}, late


def install_packages() -> Path:
    def install(folder: Path) -> None:
        print("Fetching Python's packages ...", file=sys.stderr)
        command = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        command += ["--no-deps", "--no-compile", "--only-binary=:all:", "--upgrade"]
        command += ["--ignore-requires-python"]  # It would be held against this Python.
        command += [f"--platform=pyemscripten_{_PYODIDE['abi_version']}_wasm32"]
        command += [f"--python-version={_VERSION}", f"--target={folder}", "-r", str(REQUIREMENTS)]
        subprocess.run(command, check=True)

    return cached("packages", digest(REQUIREMENTS.read_bytes(), _VERSION.encode()), install)


def files_in(folder: Path) -> Files:
    found = sorted(each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def _library() -> Files:
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as library:
        return {name: library.read(name) for name in library.namelist() if not name.endswith("/")}


def _module_of(path: str) -> str:
    """A file that is not a source goes with its package."""
    stem = path.removesuffix(".py") if path.endswith(".py") else path.rpartition("/")[0]
    return stem.removesuffix("/__init__").replace("/", ".")


def _compile(groups: dict[str, Files]) -> dict[str, Files]:
    """Each source gives way to its bytecode, as compiling would take most of the start's time."""
    folder = CACHE / "bytecode" / _PYODIDE["python"]
    folder.mkdir(parents=True, exist_ok=True)
    outputs, jobs = {}, []
    for files in groups.values():
        for path in filter(_COMPILED.fullmatch, files):
            # These read their own docstrings, or rely on assertions.
            optimise = 0 if re.search("/(_?pyodide|numpy|outflank)/", path) else 2
            output = outputs[path] = folder / digest(path.encode(), files[path], bytes(optimise))
            if not (output.exists() and output.stat().st_size):
                source = files[path].decode()
                job = {"source": source, "name": path, "optimise": optimise, "output": str(output)}
                jobs.append(job)
    if jobs:
        print(f"Compiling {len(jobs)} of Python's modules ...", file=sys.stderr)
        with tempfile.TemporaryDirectory() as temporary:
            listed = Path(temporary, "jobs.json")
            listed.write_text(json.dumps(jobs))
            subprocess.run(["node", str(HERE / "bytecode.js"), str(listed)], check=True)

    def compiled(path: str, content: bytes) -> tuple[str, bytes]:
        return (f"{path}c", outputs[path].read_bytes()) if path in outputs else (path, content)

    return {name: dict(map(compiled, files, files.values())) for name, files in groups.items()}


def _pack(name: str, files: Files) -> bytes:
    sizes = {path: len(content) for path, content in files.items()}
    bundle = b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])
    if name == "library":  # Python cannot start without it.
        return for_browser(bundle)
    return for_python(bundle, level=19 if name in EARLY_BUNDLES else 9)
