"""Approves every hook that Codex lists, as a person does in /hooks. The rig runs it, with Codex."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def main(codex: str) -> None:
    with subprocess.Popen(
        [codex, "app-server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def ask(method: str, **params: Any) -> Any:
            assert server.stdin
            assert server.stdout
            request = {"id": method, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            replies = map(json.loads, server.stdout)
            return next(reply for reply in replies if reply.get("id") == method)["result"]

        ask("initialize", clientInfo={"name": "rig", "version": "1"})
        hooks = ask("hooks/list", cwds=[os.getcwd()])["data"][0]["hooks"]
    with (Path.home() / ".codex/config.toml").open("a") as config:
        for hook in hooks:
            entry, contents = hook["currentHash"].split("/")
            config.write(f"\n[hooks.state.{json.dumps(hook['key'])}]\n")
            config.write(f'trusted_hash = "{entry}"\ntrusted_content_hash = "{contents}"\n')


if __name__ == "__main__":
    main(sys.argv[1])
