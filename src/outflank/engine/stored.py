"""The envelope of the engine's data files: what they hold, in which version, and a checksum."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

from outflank.files import write_atomically
from outflank.rules import InputError

_HEADER = struct.Struct("<16sII")  # The name, the version, and the content's CRC-32.
_MAX_BYTES = 64 << 20


@dataclass(frozen=True)
class FileFormat:
    """A kind of file, and the version that this release writes."""

    kind: str
    version: int

    def write(self, path: Path, content: bytes) -> None:
        header = _HEADER.pack(self._magic, self.version, zlib.crc32(content))
        write_atomically(path, header + content)

    def read(self, path: Path) -> bytes:
        """The content. A file that is missing, foreign, newer or damaged raises `InputError`."""
        try:
            with path.open("rb") as file:
                header = file.read(_HEADER.size)
                if len(header) < _HEADER.size or not header.startswith(self._magic):
                    raise InputError(f"{path} is not an Outflank {self.kind} file")
                content = file.read(_MAX_BYTES)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        _, version, checksum = _HEADER.unpack(header)
        if version != self.version:
            raise InputError(
                f"{path} is a {self.kind} file of version {version}, "
                f"and this Outflank reads version {self.version}"
            )
        if zlib.crc32(content) != checksum:
            raise self.damaged(path)
        return content

    def damaged(self, path: Path) -> InputError:
        return InputError(f"{path} is damaged: it is not the {self.kind} file that was written")

    @property
    def _magic(self) -> bytes:
        return f"outflank {self.kind}".encode().ljust(16)
