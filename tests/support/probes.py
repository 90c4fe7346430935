"""How to give each neutral answer in a real host, and how to see its effect.

Which probes a host gets comes from the schema: every answer that it says works there.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from hookgen.schema import load_schema
from hookgen.schema.support import UNSUPPORTED, support_rows
from support.live import BRIDGED, DRIVE, dialect_of, shell, subagent

SCHEMA = load_schema()


@dataclass(frozen=True)
class Probe:
    """The hook answers once, to the first such event whose payload holds `cue`."""

    event: str
    output: str
    answer: dict
    effect: Callable
    steps: list = field(default_factory=list)
    cue: str = ""
    run: str = "together"  # probes with one name share a run
    hosts: tuple = ()  # if only some can be made to show it
    prompt: str = "go"  # a run has one prompt, so a probe with its own has its own run
    files: dict = field(default_factory=dict)  # settings that would spoil other runs

    @property
    def name(self):
        """The claim that it tests: the event, and the verb or else the field."""
        rows = (row for row in support_rows(SCHEMA.events[self.event]) if row.field == self.output)
        row = next(row for row in rows if row.value in (None, self.answer[self.output]))
        return f"{self.event}.{row.label.partition('(')[0]}"


def told(event, output, steps=(), cue="", **options):
    """Its effect is that the model gets a marker."""
    marker = f"MARK-{event}-{output}"
    answer = {"decision": "block", "reason": marker} if output == "decision" else {output: marker}
    return Probe(event, output, answer, lambda run: marker in run.told, list(steps), cue, **options)


def unrun(event, answer, name, **options):
    output = next(iter(answer))
    return Probe(
        event,
        output,
        answer,
        lambda run: not run.made(name),
        [shell(f"touch {name}")],
        name,
        **options,
    )


def approved(event, answer, name, made, **options):
    step = ["escalated", f"touch {name}"]
    return Probe(
        event,
        next(iter(answer)),
        answer,
        lambda run: run.made(made),
        [step],
        name,
        "unapproved",
        **options,
    )


def ends(event, answer, cue="", requests=1, run=None, **options):
    """Its effect is that the model is asked no more than this many times."""
    steps = [shell("touch first"), shell("touch second")]
    effect = lambda done: len(done.requests) <= requests  # noqa: E731
    output = next(iter(answer))
    return Probe(event, output, answer, effect, steps, cue, run or f"{event}.{output}", **options)


def replied(answer, who, reply):
    """The rig's MCP server asks a question, and tells the model the reply that it got."""
    steps = [["tool", "mcp__docs__ask", {"who": who}]]
    effect = lambda run: f"{who} got {reply}" in run.told  # noqa: E731
    return Probe("Elicitation", next(iter(answer)), answer, effect, steps, who, "mcp")


def todo(name, status):
    return ["tool", "todo_write", {"todos": [{"id": name, "content": name, "status": status}]}]


STOP = {"continue": False, "stop_reason": "stop"}
BLOCK = {"decision": "block", "reason": "no"}
ALLOW = {"permission_decision": "allow"}
REPLY = {
    "candidates": [{"content": {"role": "model", "parts": ["MARK-reply"]}, "finishReason": "STOP"}]
}
MISSING = ["read", "missing.txt"]
SUBAGENT = ["subagent"]
WAITING = "waiting"  # the run in which the host waits for an approval that nobody can give
SLASH_COMMAND = {"prompt": "/tidy cart.py"}
ADD_WORKTREE = (
    "git -c user.name=test -c user.email=test@example.com commit --allow-empty -m start"
    " && git worktree add tree"
)
SERVER = {"command": "python3", "args": [str(DRIVE.with_name("mcp_server.py"))]}
MCP_CONFIG = {"mcpServers": {"docs": SERVER}}
# What a host's project needs for its probes.
FILES = {
    "claude": {
        ".mcp.json": MCP_CONFIG,
        ".claude/settings.local.json": {"permissions": {"allow": ["mcp__docs", "EnterWorktree"]}},
    },
    "copilot": {".mcp.json": MCP_CONFIG},
    "qwen": {
        ".qwen/settings.json": {"tools": {"todoWrite": {"enabled": True}}},
        ".qwen/commands/tidy.md": "Tidy {{args}}",
    },
}
# With no room left in the context, pi compacts after every tool call.
COMPACTING = {
    "run": "compaction",
    "hosts": ("pi",),
    "files": {".pi/settings.json": {"compaction": {"reserveTokens": 10**7, "keepRecentTokens": 1}}},
}
CAN_DELEGATE = ("claude", "copilot", "vscode")

PROBES = [
    told("SessionStart", "additional_context"),
    told("UserPromptSubmit", "additional_context"),
    told("UserPromptSubmit", "modified_prompt"),
    told("UserPromptTransformed", "modified_prompt", run="transformed"),
    told("PreToolUse", "additional_context", [shell("echo pre")], "echo pre"),
    told("PostToolUse", "additional_context", [shell("echo post")], "echo post"),
    told("PostToolUse", "decision", [shell("echo blocked")], "echo blocked"),
    told("PostToolUse", "modified_result", [shell("echo changed")], "echo changed"),
    told("PostToolUseFailure", "additional_context", [MISSING], "missing.txt"),
    told("PostToolBatch", "additional_context"),
    told("Stop", "decision", cue='"stop_hook_active": false', run="stop"),
    told("SubagentStart", "additional_context", [SUBAGENT], run="subagent", hosts=CAN_DELEGATE),
    told("SubagentStop", "decision", run="subagent", hosts=CAN_DELEGATE),
    told("SubagentStop", "decision", [SUBAGENT], run="subagent", hosts=("qwen",)),
    told("TaskCreated", "decision", [todo("refused", "pending")], "refused"),
    told("TaskCompleted", "decision", [todo("kept", "pending"), todo("kept", "completed")], "kept"),
    told("UserPromptExpansion", "additional_context", run="expansion", **SLASH_COMMAND),
    ends("UserPromptExpansion", BLOCK, requests=0, **SLASH_COMMAND),
    told("SubagentStop", "modified_response", [SUBAGENT], run="response"),
    unrun("PreToolUse", {"permission_decision": "deny"}, "denied"),
    unrun(
        "PreToolUse",
        {"permission_decision": "ask"},
        "asked",
        hosts=("claude", "copilot", "codex", "codex_code", "vscode", "qwen", *BRIDGED),
    ),
    Probe(
        "PreToolUse",
        "updated_input",
        {"updated_input": "touch new"},
        lambda run: run.made("new") and not run.made("old"),
        [shell("touch old")],
        "touch old",
        hosts=tuple({*SCHEMA.hosts, *BRIDGED, "codex_code"} - {"qwen"}),
    ),
    Probe(
        "PreToolUse",
        "updated_input",
        {"updated_input": "touch advised"},
        lambda run: "touch advised" in run.told and not run.made("unchanged"),
        [shell("touch unchanged")],
        "touch unchanged",
        hosts=("qwen",),
    ),
    Probe(
        "PostToolUse",
        "follow_up_call",
        {"follow_up_call": {"name": "run_shell_command", "args": {"command": "touch tail"}}},
        lambda run: run.made("tail"),
        [shell("echo head")],
        "echo head",
    ),
    replied({"action": "decline"}, "the-guest", "decline"),
    replied({"content": {"name": "MARK"}, "action": "accept"}, "the-owner", "accept with MARK"),
    Probe(
        "PreMcpToolCall",
        "meta_to_use",
        {"meta_to_use": {"mark": "MARK-meta"}},
        lambda run: "MARK-meta" in run.told,
        [["tool", "docs-resolve-library-id", {}]],
        run="mcp",
    ),
    Probe(
        "WorktreeCreate",
        "worktree_path",
        {"worktree_path": "tree"},
        lambda run: run.made("tree/entered"),
        [shell(ADD_WORKTREE), ["tool", "EnterWorktree", {"name": "probe"}], shell("touch entered")],
        run="worktree",
    ),
    approved("PreToolUse", ALLOW, "allowed", "allowed"),
    approved("PermissionRequest", ALLOW, "granted", "granted"),
    approved(
        "PermissionRequest",
        {"updated_input": "touch other", **ALLOW},
        "one",
        "other",
        hosts=("claude",),
    ),
    Probe(
        "PreToolUse",
        "permission_decision",
        {"permission_decision": "ask", "permission_decision_reason": "MARK-question"},
        lambda run: "MARK-question" in run.log and not run.made("asked"),
        [shell("touch asked")],
        "asked",
        WAITING,
        hosts=("gemini",),
    ),
    Probe(
        "PermissionRequest",
        "permission_decision",
        {"permission_decision": "deny", "permission_decision_reason": "MARK-refused"},
        lambda run: "MARK-refused" in run.told,
        [["escalated", "touch refused"]],
        "refused",
        "unapproved",
    ),
    ends("PermissionRequest", STOP, run="unapproved stop"),
    ends("SessionStart", STOP, requests=0),
    ends("UserPromptSubmit", BLOCK, requests=0),
    ends("UserPromptSubmit", STOP, requests=0),
    ends("PreToolUse", STOP),
    ends("PostToolUse", STOP),
    ends("PostToolBatch", BLOCK),
    ends("PostToolBatch", STOP),
    ends("BeforeModel", BLOCK, requests=0),
    ends("BeforeModel", {"modified_response": REPLY}, requests=0),
    Probe(
        "BeforeModel",
        "modified_request",
        {"modified_request": {"config": {"temperature": 0.125}}},
        lambda run: "0.125" in run.told,
    ),
    Probe(
        "BeforeToolSelection",
        "tool_config",
        {"tool_config": {"mode": "ANY"}},
        lambda run: '"ANY"' in run.told,
    ),
    Probe(
        "AfterModel",
        "modified_response",
        {"modified_response": REPLY},
        lambda run: "MARK-reply" in run.log,
        run="reply",
    ),
    Probe(
        "Stop",
        "system_message",
        {"system_message": "MARK-shown"},
        lambda run: "MARK-shown" in run.log,
        hosts=("qwen",),
    ),
    *(
        Probe(
            event,
            "system_message",
            {"system_message": f"MARK-{event}"},
            lambda run, event=event: f"MARK-{event}" in run.log,
            hosts=("vscode", "pi"),
        )
        for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")
    ),
    Probe(
        "SessionEnd",
        "system_message",
        {"system_message": "MARK-SessionEnd"},
        lambda run: "MARK-SessionEnd" in run.log,
        hosts=("pi",),
    ),
    Probe(
        "PreCompact",
        "decision",
        BLOCK,
        lambda run: "was compacted" not in str(run.requests[1]),
        [shell("echo one")],
        **COMPACTING,
    ),
    Probe(
        "PreCompact",
        "system_message",
        {"system_message": "MARK-PreCompact"},
        lambda run: "MARK-PreCompact" in run.log,
        **COMPACTING,
    ),
]

# Claims that a scripted run can't trigger or can't see, as host.event.output with * for any.
UNPROBED = {
    "claude.PreCompact.*": "the scripted model never fills the context",
    "codex*.PreCompact.*": "the scripted model never fills the context",
    "claude.PreToolUse.system_message": "print mode does not show it",
    "copilot.Notification.*": "it needs a background command to end while the agent is idle",
    "codex*.Subagent*.*": "its subagent runs in the background, and races for the script's steps",
    "vscode.SubagentStop.system_message": "it is folded away inside the subagent's steps",
    "opencode.Stop.block": "version 1 needs a server for it, as test_bridges.py gives it",
    "*.Stop.stop_session": "the turn ends with or without it",
    "*.PermissionRequest.ask": "it is sent as silence",
    "*.PermissionRequest.updated_input": "it becomes a deny, as silence does with nobody to ask",
}


def claims(host):
    """Each answer that the schema says was seen to have an effect on this host."""
    return {
        f"{event.name}.{answer.label.partition('(')[0]}"
        for event in SCHEMA.events.values()
        for answer in support_rows(event)
        if _is_observed(answer.on(SCHEMA.hosts[dialect_of(host)], event))
    }


def _is_observed(found):
    return found.level != UNSUPPORTED and found.evidence == "observed"


def probes_for(host):
    made = claims(host)
    made -= {"Stop.block"} if host == "opencode" else set()  # version 1, under `opencode run`
    return [probe for probe in PROBES if probe.name in made and host in (probe.hosts or [host])]


def native_steps(host, probes):
    steps = [step for probe in probes for step in probe.steps]
    return [_native(host, step) for step in steps]


def _native(host, step):
    if step == SUBAGENT:
        return subagent(host)
    if step[0] == "escalated" and dialect_of(host) == "codex":
        call = {"cmd": step[1], "sandbox_permissions": "require_escalated", "justification": "x"}
        if host == "codex_code":
            return ["tool", "exec", f"text(await tools.exec_command({json.dumps(call)}))"]
        return ["tool", "exec_command", call]
    return shell(step[1]) if step[0] == "escalated" else step
