"""Finds out whether this machine has a Node that can run the TypeScript hooks."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.project.scripts import Script
from hookgen.runtime import NODE_NEEDED, Nodes


def node_findings(scripts: list[Script]) -> Iterator[Finding]:
    """One finding for all the scripts that have the same #! line."""
    firsts = {tuple(s.node_line): s for s in reversed(scripts) if s.node_line is not None}
    for words, script in firsts.items():
        nodes = Nodes(list(words))
        if nodes.are_wanted and not any(map(nodes.is_fit, nodes.paths)):
            problem = f"This script can't run here: {nodes.complaint}"
            fix = f"Install {NODE_NEEDED}, on the agent's PATH or with nvm, fnm, Volta or mise"
            yield Finding("missing-interpreter", script.path, "", problem, fix)


def without_echoes_of_a_missing_node(
    findings: list[Finding], scripts: list[Script]
) -> list[Finding]:
    """Each sample call of a script with that #! line fails for the cause that is reported once."""
    reported = {one.file for one in findings if one.kind == "missing-interpreter"}
    lines = [script.node_line for script in scripts if script.path in reported]
    unable = {script.path for script in scripts if script.node_line in lines}
    return [one for one in findings if one.kind != "hook-failed" or one.file not in unable]
