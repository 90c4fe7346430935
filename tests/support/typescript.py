"""TypeScript hooks in a scratch repository, and stand-ins for a Node that can't run them."""

import textwrap

MODULE = ".agents/hooks/hookgen_events.mts"
IMPORT = 'import { PreToolUse, PostToolUse, Stop, run } from "./hookgen_events.mts";\n'
GUARD = """
run(PreToolUse, (event) => {
  console.log(event.sessionId);
  if (event.tool.command.includes("forbidden")) return PreToolUse.deny("Ask the platform team.");
  return undefined;
});
"""


def source(body=GUARD, declared="PreToolUse"):
    """The body's first line is the file's fourth."""
    head = f"#!/usr/bin/env node\n// hookgen: {declared}\n{IMPORT}"
    return head + textwrap.dedent(body).lstrip("\n")


def install(repo, body=GUARD, declared="PreToolUse", *options):
    repo.write(".agents/hooks/guard.mts", source(body, declared))
    return repo.install(*options)


def old_node(folder):
    """A folder with a `node` that tells its version and fails on any script, as Node 20 does."""
    folder.mkdir()
    text = '#!/bin/sh\n[ "$1" = -p ] && echo v20.1.0 && exit\necho old complaint >&2; exit 1\n'
    (folder / "node").write_text(text)
    (folder / "node").chmod(0o755)
    return folder
