"""The site, built for a project with its own schema, and opened in a real browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

from hookgen.site.workflow import WORKFLOW, workflow_text
from support.repository import CHECKOUT, GUARD

HOSTILE = 'Risky """ \\ {{ x }} | <script>alert(1)</script> {ref}`x`'


def broken_links(site):
    pages = {path: path.read_text() for path in site.rglob("*.html")}
    for path, text in pages.items():
        for link in re.findall(r'(?:href|src)="(?!https://)([^"]*)"', text):
            name, _, anchor = unquote(link).partition("#")
            target = (path.parent / name.partition("?")[0]).resolve() if name else path
            if not target.exists() or (anchor and f'id="{anchor}"' not in pages[target]):
                yield path.name, link


def browse(site):
    tools = Path(os.environ["HOOKGEN_HOSTS"], "vscode")
    arguments = [tools / "playwright/node_modules/playwright-core", shutil.which("chromium"), site]
    offline = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
    return json.loads(
        subprocess.check_output(
            [*offline, tools / "node/bin/node", Path(__file__).with_name("browse.cjs"), *arguments]
        )
    )


def test_the_site(repo):
    fields = {"properties": {"risk_score": {"type": "number", "description": HOSTILE}}}
    repo.write("overlay.json", {"x-extends": "hookgen", "$defs": {"PreToolUseInput": fields}})
    repo.write(
        ".agents/hooks/guard.py",
        f'"""Keeps <b>terraform</b> safe."""\nfrom hookgen_events import *\n{GUARD}',
    )
    repo.run("install", "--schema", "overlay.json")
    theirs = repo.write("site/CNAME", "hooks.example.com")
    site = theirs.parent

    assert repo.run("docs", "--out", site).err == ""

    assert theirs.exists() and list(broken_links(site)) == []
    event = (site / "reference/events/PreToolUse.html").read_text()
    assert (
        "risk_score" in event
        and "\\ {{ x }} | &lt;script&gt;alert(1)&lt;/script&gt; {ref}" in event
    )
    assert re.search(
        r"(?s)Keeps &lt;b&gt;terraform.*vscode, copilot, claude", (site / "hooks.html").read_text()
    )
    assert "risk_score" in (site / "hooks.schema.json").read_text()
    seen = browse(site)
    assert {"Stop", "SubagentStop"} <= set(seen["found"])
    assert "run_in_terminal" in seen["first"] and "run_shell_command" in seen["second"]
    assert max(map(int, re.findall(r"\d+", seen["background"]))) < 60
    assert seen["clipped"] == []
    assert seen["overflows"] == []
    assert [url for url in seen["requests"] if not url.startswith((site.as_uri(), "data:"))] == []


def test_both_workflows_pass_actionlint(repo):
    repo.run("docs", "--workflow")
    assert (CHECKOUT / WORKFLOW).read_text() == workflow_text(from_checkout=True)
    subprocess.run(["actionlint", repo.root / WORKFLOW, CHECKOUT / WORKFLOW], check=True)
