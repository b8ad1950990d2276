"""The files that training keeps. Each has a version, and is written whole or not at all."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from outflank.engine.weights import Weights
from outflank.files import digest, remove_partial_files, working_in, write_atomically
from outflank.rules import InputError

VERSION = 1


def write_arrays(path: Path, **arrays: Any) -> None:
    content = io.BytesIO()
    np.savez(content, version=VERSION, **arrays)
    write_atomically(path, content.getvalue())


def read_arrays(path: Path, kind: str, *names: str) -> list[NDArray[Any]]:
    with path.open("rb") as file:
        try:
            archive = np.lib.npyio.NpzFile(file)
            _check_version(path, archive["version"].item())
            return [archive[name] for name in names]
        except InputError:
            raise
        except MemoryError:
            raise InputError(f"{path} is damaged, or is too large for the memory") from None
        except Exception:  # A spoilt archive raises errors of a dozen kinds.
            raise damaged(path, kind) from None


def write_json(path: Path, fields: Mapping[str, object]) -> None:
    write_atomically(path, f"{json.dumps({'version': VERSION, **fields}, indent=1)}\n".encode())


def read_json(path: Path, kind: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(path.read_bytes())
        version = fields.pop("version")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise damaged(path, kind) from None
    _check_version(path, version)
    return fields


@contextmanager
def claiming(folder: Path, settings: Mapping[str, object]) -> Iterator[None]:
    """Work in a folder for results of these settings: a new one, or one made for the same."""
    path = folder / "settings.json"
    with taking_over(folder, path):
        if not path.exists():
            write_json(path, settings)
        saved = read_json(path, "a file of settings")
        if changed := [name for name in settings if saved.get(name) != settings[name]]:
            raise InputError(
                f"{folder} holds work that differs in its {' and '.join(changed)}: "
                "give the same to go on with it, or remove that folder"
            )
        yield


@contextmanager
def taking_over(folder: Path, marker: Path) -> Iterator[None]:
    """Work alone in a folder that is empty, or that `marker` shows to hold work of this kind."""
    if not marker.exists() and any(not file.name.startswith(".") for file in folder.glob("*")):
        raise InputError(f"{folder} already holds other files: choose a new or empty folder")
    with working_in(folder):
        remove_partial_files(folder)
        yield


def weights_digest(weights: Weights) -> str:
    return digest(weights.probcut + weights.network)


def damaged(path: Path, kind: str) -> InputError:
    return InputError(f"{path} is damaged, or is not {kind}")


def _check_version(path: Path, version: object) -> None:
    if version != VERSION:
        raise InputError(f"{path} is of version {version!r}, and this Outflank reads {VERSION}")
