"""What a writer returns."""

from dataclasses import dataclass, field


@dataclass
class Export:
    data: bytes
    origins: bytes = b""  # the side file, if one is needed
    notices: list[str] = field(default_factory=list)
