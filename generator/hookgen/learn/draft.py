"""The text of the project's overlay or whole schema, which additions are written into."""

import json
import tempfile
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.files.json_text import Json, Steps
from hookgen.learn.report import Report
from hookgen.schema import STOCK, load_schema
from hookgen.schema.document import Document


class Draft:
    """It starts as the source was written, so a host that extends another still does."""

    def __init__(self, source: Path | None, report: Report) -> None:
        self.content: Json = {"x-extends": "hookgen"}
        if source is not None and source != STOCK:
            # Nothing can be added beside a `$ref` to a file, and the output may be saved anywhere.
            written = Document.as_written(source)
            self.content = written.root.value
            if len(written.files) > 1:
                report.warn("The output holds the text of the host files, in place of each $ref.")

    def put(self, steps: Steps, value: Any) -> None:
        self._parent(steps)[str(steps[-1])] = value

    def add(self, steps: Steps, value: Any) -> None:
        """Where the overlay removed the key with null, the definition under it comes back."""
        parent, key = self._parent(steps), str(steps[-1])
        if key in parent and parent[key] is None:
            del parent[key]
        else:
            parent[key] = value

    def _parent(self, steps: Steps) -> Any:
        """A step into a list is an index, or the name of a form."""
        place: Any = self.content
        for step in steps[:-1]:
            if isinstance(place, list):
                index = step if isinstance(step, int) else [f["name"] for f in place].index(step)
                place = place[index]
            else:
                if place.get(step) is None:
                    place[step] = {}
                place = place[step]
        return place

    def check(self) -> None:
        """Load it as `diff` and `generate` will."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "learned.json")
            path.write_text(json.dumps(self.content))
            try:
                load_schema(path)
            except HookgenError as error:
                cause = str(error).removeprefix(str(path))
                raise HookgenError(
                    f"What the recordings add does not fit this schema, at {cause}"
                ) from None
