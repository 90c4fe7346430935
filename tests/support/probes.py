"""How to give each neutral answer in a real host, and how to see its effect.

Which probes a host gets comes from the schema: every answer that it says works there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from hookgen.schema import load_schema
from hookgen.schema.support import EQUIVALENT, WORKS, answers
from support.live import shell, subagent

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

    @property
    def name(self):
        """The claim that it tests: the event, and the verb or else the field."""
        rows = (row for row in answers(SCHEMA.events[self.event]) if row.field == self.output)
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


STOP = {"continue": False, "stop_reason": "stop"}
BLOCK = {"decision": "block", "reason": "no"}
ALLOW = {"permission_decision": "allow"}
REPLY = {
    "candidates": [{"content": {"role": "model", "parts": ["MARK-reply"]}, "finishReason": "STOP"}]
}
MISSING = ["read", "missing.txt"]
SUBAGENT = ["subagent"]
WAITING = "waiting"  # the run in which the host waits for an approval that nobody can give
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
    told("SubagentStop", "modified_response", [SUBAGENT], run="response"),
    unrun("PreToolUse", {"permission_decision": "deny"}, "denied"),
    unrun(
        "PreToolUse",
        {"permission_decision": "ask"},
        "asked",
        hosts=("claude", "copilot", "codex", "vscode"),
    ),
    Probe(
        "PreToolUse",
        "updated_input",
        {"updated_input": "touch new"},
        lambda run: run.made("new") and not run.made("old"),
        [shell("touch old")],
        "touch old",
    ),
    Probe(
        "PostToolUse",
        "follow_up_call",
        {"follow_up_call": {"name": "run_shell_command", "args": {"command": "touch tail"}}},
        lambda run: run.made("tail"),
        [shell("echo head")],
        "echo head",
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
    *(
        Probe(
            event,
            "system_message",
            {"system_message": f"MARK-{event}"},
            lambda run, event=event: f"MARK-{event}" in run.log,
            hosts=("vscode",),
        )
        for event in ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")
    ),
]

# Claims that a scripted run can't trigger or can't see, as host.event.output with * for any.
UNPROBED = {
    "*.PreCompact.*": "the scripted model never fills the context",
    "claude.Elicitation.*": "it needs an MCP server that asks a question",
    "claude.WorktreeCreate.*": "it needs a session that is started in a worktree",
    "claude.PreToolUse.system_message": "print mode does not show it",
    "copilot.Notification.*": "it needs a background command to end while the agent is idle",
    "copilot.PreMcpToolCall.*": "it needs an MCP server",
    "codex.Subagent*.*": "its subagent runs in the background, and races for the script's steps",
    "vscode.SubagentStop.system_message": "it is folded away inside the subagent's steps",
    "*.Stop.stop_session": "the turn ends with or without it",
    "*.SubagentStop.stop_session": "the subagent ends with or without it",
    "*.PermissionRequest.ask": "it is sent as silence",
    "*.PermissionRequest.updated_input": "it becomes a deny, as silence does with nobody to ask",
}


def claims(host):
    """Each answer that the schema says was seen to have an effect on this host."""
    return {
        f"{event.name}.{answer.label.partition('(')[0]}"
        for event in SCHEMA.events.values()
        for answer in answers(event)
        if answer.on(SCHEMA.hosts[host], event).level in (WORKS, EQUIVALENT)
    }


def probes_for(host):
    made = claims(host)
    return [probe for probe in PROBES if probe.name in made and host in (probe.hosts or [host])]


def native_steps(host, probes):
    steps = [step for probe in probes for step in probe.steps]
    return [_native(host, step) for step in steps]


def _native(host, step):
    if step == SUBAGENT:
        return subagent(host)
    if step[0] == "escalated" and host == "codex":
        return [
            "tool",
            "exec_command",
            {"cmd": step[1], "sandbox_permissions": "require_escalated", "justification": "x"},
        ]
    return shell(step[1]) if step[0] == "escalated" else step
