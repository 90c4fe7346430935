"""Makes release.tar.xz and public_names.json, by running the commit in .ci/released-commit.

    PYTHONPATH=tests .venv/bin/python -m compat.make_release

The archive holds:

    tool/               the release, as pip installs it
    before/             a team's files before hookgen came
    team/               the same with hooks, made from sources/
    starter/            an empty folder after `hookgen new PreToolUse`
    hooks.schema.json   what `hookgen schema` printed
"""

import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from compat.release import AGENT, ARCHIVE, RECORDED_COMMANDS, python, shell_payload, stop_payload
from support.repository import CHECKOUT, Repository

HERE = Path(__file__).parent
THEIR_HOOK = {"hooks": [{"type": "command", "command": "echo theirs >&2"}]}
CLAUDE_SETTINGS = {"permissions": {"allow": ["Read"]}, "hooks": {"PreToolUse": [THEIR_HOOK]}}
THEIR_FILES = {
    ".claude/settings.json": json.dumps(CLAUDE_SETTINGS, indent=4) + "\n",
    ".codex/hooks.json": json.dumps({"hooks": {"Stop": [THEIR_HOOK]}}, indent="\t"),
    ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "true"}]}}\n',
    ".gemini/settings.json": '{\r\n  "ui": {"theme": "Café"}\r\n}\r\n',
    AGENT: "---\nname: reviewer # reads only\n---\nReview the change.\n",
}


def install_tool(source, tool):
    commit = (CHECKOUT / ".ci/released-commit").read_text().strip()
    source.mkdir()
    exported = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
    subprocess.run(["tar", "-x"], input=exported, cwd=source, check=True)
    python("-m", "pip", "install", "--no-deps", "--no-compile", "--target", tool, ".", cwd=source)
    # These name the machine that built them, and nothing reads them.
    shutil.rmtree(tool / "bin")
    for path in list(tool.glob("*.dist-info/*")):
        if path.is_file() and path.name != "METADATA":
            path.unlink()


def make_projects(out):
    def released(*arguments, cwd):
        return python("-m", "hookgen", *arguments, cwd=cwd, packages=[out / "tool"])

    before, team, starter = (Repository(out / name) for name in ("before", "team", "starter"))
    released("new", "PreToolUse", cwd=starter.root)
    (out / "hooks.schema.json").write_text(released("schema", cwd=starter.root).out, "utf-8")

    for name, text in THEIR_FILES.items():
        before.write(name, text)
        team.write(name, text)
    for arguments in (
        ["PreToolUse", "--name", "guard", "--host", "all"],
        ["PreToolUse", "--name", "screen", "--lang", "bash"],
        ["PreToolUse", "--name", "reviewer_only", "--agent", AGENT],
        ["--recipe", "block-dangerous"],
    ):
        released("new", *arguments, cwd=team.root)
    for source in HERE.glob("sources/*.*"):
        folder = team.root if source.suffix == ".json" else team.hooks
        (folder / source.name).write_bytes(source.read_bytes())
    released("generate", "--schema", "hooks.overlay.json", cwd=team.root)
    released("install", cwd=team.root)

    released("record", cwd=team.root)
    for command in RECORDED_COMMANDS:
        team.call("claude", shell_payload("claude", command))
    team.call("claude", stop_payload("claude"), "Stop")
    released("record", "--off", cwd=team.root)
    # A recording is named for its time and process, which differ on every run.
    for number, path in enumerate(sorted(team.hooks.glob(".recordings/[0-9]*"))):
        event = path.name.rpartition("-")[2]
        path.rename(path.with_name(f"{1_798_000_000 * 10**9 + number}-1-{event}"))


def pack(out):
    """With no times or owners, so that every run gives the same bytes."""
    with tarfile.open(ARCHIVE, "w:xz") as archive:
        for path in sorted(out.rglob("*")):
            name = path.relative_to(out)
            if path.is_file() and {".git", "__pycache__"}.isdisjoint(name.parts):
                data = path.read_bytes()
                for place in (out.parent, CHECKOUT):
                    assert bytes(place) not in data, f"{name} names {place}"
                member = tarfile.TarInfo(name.as_posix())
                member.size, member.mode = len(data), path.stat().st_mode & 0o777
                archive.addfile(member, io.BytesIO(data))


def main():
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        out = scratch / "out"
        install_tool(scratch / "source", out / "tool")
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=str(scratch / "home"))
        make_projects(out)
        pack(out)
        packages = [out / "tool", CHECKOUT / "tests"]
        names = python("-m", "compat.public_names", cwd=scratch, packages=packages)
        (HERE / "public_names.json").write_text(names.out, "utf-8")


if __name__ == "__main__":
    main()
