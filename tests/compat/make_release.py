"""Records the release in .ci/released-commit, by running that commit.

    PYTHONPATH=tests .venv/bin/python -m compat.make_release

It writes public_names.json, the fingerprints of every release's recipes, and
releases/VERSION.tar.xz, which holds:

    tool/               the release, as pip installs it
    before/             a team's files before hookgen came
    team/               the same with hooks, made from sources/
    starter/            an empty folder after `hookgen new PreToolUse`
    hooks.schema.json   what `hookgen schema` printed
    policy/             a source of shared hooks
    stores/             a project with every stored format: a pin, an adopted hook, settings,
                        bridges, and a pack in plugin/
    personal/           the log and the switch of someone who works in stores/
"""

import io
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from compat.release import (
    AGENT,
    ARCHIVES,
    PACK,
    RECORDED_COMMANDS,
    python,
    shell_payload,
    stop_payload,
    unpack_recipes,
)
from hookgen.project.recipe_history import RELEASED, fingerprint
from support.adoption import write_claudes_hooks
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


def run_released(out, *arguments, cwd):
    return python("-m", "hookgen", *arguments, cwd=cwd, packages=[out / "tool"])


def make_projects(out):
    released = partial(run_released, out)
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


def make_stores(out):
    released = partial(run_released, out)
    policy, stores = Repository(out / "policy"), Repository(out / "stores")
    released("new", "--recipe", "allow-domains", "--host", "claude", cwd=policy.root)
    policy.write(".agents/hooks/settings.json", {"allowed_domains": ["example.com"]})
    policy.git("add", "-A")
    policy.git("commit", "-qm", "Limit the domains")

    before = write_claudes_hooks(stores).read_bytes()
    (out / "before-adopt.json").write_bytes(before)
    stores.write(".agents/hooks/settings.json", {"more_database_clients": ["acmesql"]})
    for arguments in (
        ["new", "--recipe", "block-dangerous", "--host", "all"],
        ["new", "--recipe", "allow-list", "--name", "tools"],
        ["adopt"],
        ["add", "../policy"],
        PACK,
        ["disable", "tools"],
    ):
        released(*arguments, cwd=stores.root)
    state = Path.home() / ".local/state/hookgen"
    shutil.rmtree(state / "logs")  # the calls in team/
    stores.call("claude", shell_payload("claude", "git push --force"))
    (stores.root / "runs.log").unlink(missing_ok=True)
    (out / "personal").mkdir()
    for folder, name in (("logs", "log.jsonl"), ("disabled", "switch.json")):
        (path,) = (state / folder).glob(f"*{Path(name).suffix}")
        text = path.read_text().replace(str(stores.root), "/home/dev/project")
        (out / "personal" / name).write_text(text)


def record_recipes():
    """From the archives, so that the record is whole however often this runs."""
    releases = {
        path.name.removesuffix(".tar.xz"): {
            name: fingerprint(*texts) for name, texts in unpack_recipes(path).items()
        }
        for path in sorted(ARCHIVES.glob("*.tar.xz"))
    }
    RELEASED.write_text(json.dumps(releases, indent=2) + "\n")


def pack(out):
    """With no times, owners or paths of this machine."""
    version = run_released(out, "--version", cwd=out).out.split()[-1]
    with tarfile.open(ARCHIVES / f"{version}.tar.xz", "w:xz") as archive:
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
        make_stores(out)
        pack(out)
        record_recipes()
        packages = [out / "tool", CHECKOUT / "tests"]
        names = python("-m", "compat.public_names", cwd=scratch, packages=packages)
        (HERE / "public_names.json").write_text(names.out, "utf-8")


if __name__ == "__main__":
    main()
