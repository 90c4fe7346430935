"""What every format of config offers."""

from pathlib import Path
from typing import Any, ClassVar, Protocol

from hookgen.files.json_text import Steps


class Editor(Protocol):
    """A config's text. Each edit changes only the bytes that it must."""

    null_is_empty: ClassVar[bool]  # a key with no value may be given members
    value: Any

    def __init__(self, text: str, path: Path, *, comments: bool = False) -> None: ...

    @staticmethod
    def made_editable(text: str | None) -> tuple[str, str | None]:
        """Text that can be opened, and a note for `as_before_editable` if it had to be changed."""

    def as_before_editable(self, note: str | None) -> str | None:
        """Undo `made_editable`, if what it added is empty again. None means no file."""

    @property
    def text(self) -> str: ...

    def line(self, steps: Steps) -> int: ...

    def add(self, steps: Steps, value: Any, key: str | None = None) -> None:
        """Put a value at the end of the list at `steps`, or under `key` in the object."""

    def replace(self, steps: Steps, value: Any) -> None: ...

    def remove(self, steps: Steps) -> None: ...

    def padding(self, steps: Steps) -> str:
        """How an empty container is written, for `restore_padding`."""

    def restore_padding(self, steps: Steps, padding: str) -> None: ...
