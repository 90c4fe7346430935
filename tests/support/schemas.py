"""Small schemas for tests: the stock one cut down, so that generating from it is quick."""

import copy
import re

from hookgen.schema import load_schema


def small_schema(events=("PreToolUse", "Stop")):
    document = copy.deepcopy(load_schema().document)
    for name in list(document["$defs"]):
        if (found := re.fullmatch("(.+)(Input|Output)", name)) and found[1] not in events:
            del document["$defs"][name]
    for host in document["x-hosts"].values():
        host["events"] = {name: wire for name, wire in host["events"].items() if name in events}
    return document


def with_fields(model, fields, document=None):
    document = document or small_schema()
    document["$defs"][model].setdefault("properties", {}).update(fields)
    return document
