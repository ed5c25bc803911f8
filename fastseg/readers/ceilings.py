"""How much a file may hold. Each limit is checked before the memory is taken."""

from fastseg.errors import ReadError
from fastseg.transcript import MAX_UTTERANCES

MAX_BYTES = 1 << 30
MAX_UNPACKED_BYTES = 256 << 20
MAX_CELLS = 20_000_000
MAX_LINES = MAX_UTTERANCES


def check_limit(count: int, limit: int, things: str) -> None:
    """Refuse a file that holds more than `limit` of something."""
    if count > limit:
        raise ReadError(past_limit(limit, things))


def past_limit(limit: int, things: str) -> str:
    """What to say of such a file."""
    return f"is past the limit of {limit:,} {things}; split it into smaller files"


def check_cells(n_cells: int) -> None:
    """Refuse a table whose rows times its columns come to too many cells."""
    check_limit(n_cells, MAX_CELLS, "cells, counting the empty ones among them")
