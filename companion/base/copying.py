"""`replace`, for the Structs that make up a state."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

# They do the same. mypy checks the field names of the one, and the other is many times faster.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace
