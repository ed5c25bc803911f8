"""Reading a whole file, or a pipe, without taking more memory than its stated limit."""

import os
from typing import IO, AnyStr

from fastseg.errors import ReadError

MIB = 1 << 20


def read_limited(path: str | os.PathLike[str], max_mib: int, kind: str) -> bytes:
    """All the bytes at `path`. `kind` names the file in the error for too many, as in "an agenda"."""
    return read_file(path, max_mib * MIB, f"is past the limit of {max_mib:,} MiB for {kind}")


def read_file(path: str | os.PathLike[str], limit: int, refusal: str) -> bytes:
    """All the bytes at `path`, or a ReadError that says `refusal` if there are more than `limit`."""
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if size > limit:
            raise ReadError(refusal)
        # A pipe or a device does not tell its size, so the bytes are also counted as they come.
        return b"".join(chunks_of(file, limit, refusal, size or MIB))


def chunks_of(stream: IO[AnyStr], limit: int, refusal: str, chunk_size: int = MIB) -> list[AnyStr]:
    """The rest of a binary or text stream in pieces, with the same refusal as `read_file`."""
    chunks = []
    size = 0
    while chunk := stream.read(chunk_size):
        size += len(chunk)
        if size > limit:
            raise ReadError(refusal)
        chunks.append(chunk)
    return chunks
