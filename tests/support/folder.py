"""A scratch folder. It does not import the tool, so the runtime's tests can use it too."""

import json


class Folder:
    def __init__(self, root):
        self.root = root

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content, indent=2) if isinstance(content, (dict, list)) else content
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path
