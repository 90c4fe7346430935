"""The site, built for a project with its own schema, and opened in a real browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

from hookgen.targets.site.workflow import WORKFLOW, workflow_text
from support.payloads import shell_call
from support.repository import CHECKOUT, GUARD

HOSTILE = 'Risky """ \\ {{ x }} | <script>alert(1)</script> {ref}`x`'


def broken_links(site):
    pages = {path: path.read_text() for path in site.rglob("*.html")}
    for path, text in pages.items():
        links = re.findall(r'(?:href|src)="(?!https://)([^"]*)"', text)
        if path.name == "search.html":
            answers = (site / "_static/search-answers.js").read_text()
            links += re.findall(r'"link": "([^"]*)"', answers)
        for link in links:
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
    repo.run("install", "--schema", "overlay.json", "--host", "gemini")
    theirs = repo.write("site/CNAME", "hooks.example.com")
    site = theirs.parent

    assert repo.run("docs", "--out", site, "--source", "https://me:pw@example.com/h.git").err == ""

    assert theirs.exists() and list(broken_links(site)) == []
    event = (site / "reference/events/PreToolUse.html").read_text()
    assert (
        "risk_score" in event
        and "\\ {{ x }} | &lt;script&gt;alert(1)&lt;/script&gt; {ref}" in event
    )
    assert re.search(
        r"(?s)Keeps &lt;b&gt;terraform.*Runs on</strong> Gemini CLI",
        (site / "hooks.html").read_text(),
    )
    assert "risk_score" in (site / "hooks.schema.json").read_text()
    assert 'href="../../schemas/copilot.PreToolUse.preToolUse.input.json" download' in event
    assert "risk_score" in (site / "schemas/PreToolUse.input.json").read_text()
    seen = browse(site)
    for words in (
        "A hook is a script",
        "Python 3.10",
        "git+https://example.com/h.git",
        "someone else's",
    ):
        assert words in seen["home"]
    assert seen["order"][:3] == ["SessionStart", "UserPromptSubmit", "PreCompact"]
    assert json.loads(seen["copied"]) == repo.call("gemini", shell_call("gemini", "forbidden")).json
    assert "run_in_terminal" in seen["otherTab"]
    assert "ask becomes a deny" in seen["caveat"]
    assert seen["tabAddress"].endswith("PreToolUse.html#on-vscode")
    assert seen["hostInView"] == "Codex CLI"
    assert 300 < seen["recipeCell"] < 390
    found = {query: results["titles"] for query, results in seen["found"].items()}
    assert all(results["snippet"] for results in seen["found"].values())
    assert "block-dangerous" in found["rm -rf"][0]
    assert found["hookgen try"][0].startswith("Test")
    assert found["find_secrets"][0] == "hookgen_runtime.find_secrets"
    assert found["BeforeTool"][0] == "PreToolUse"
    assert found["how do I uninstall it"][0].endswith("> Uninstall")
    assert found["secrets"][0] == "Recipes > redact-secrets"
    assert found["Why doesn't my hook fire"][0].startswith("Troubleshooting")
    assert found["hook not running"][0].startswith("Troubleshooting")
    assert found["permissionDecision"][0] == "PreToolUse"
    assert found["stop_hook_active"][0] == "Stop" and "SubagentStop" in found["stop_hook_active"]
    assert seen["atTheLeftEdge"].strip() == "deny(reason)"
    assert seen["errors"] == []
    assert max(map(int, re.findall(r"\d+", seen["background"]))) < 60
    assert seen["clipped"] == []
    assert seen["overflows"] == []
    assert [url for url in seen["requests"] if not url.startswith((site.as_uri(), "data:"))] == []


def test_both_workflows_pass_actionlint(repo):
    repo.run("docs", "--workflow")
    assert (CHECKOUT / WORKFLOW).read_text() == workflow_text(from_checkout=True)
    subprocess.run(["actionlint", repo.root / WORKFLOW, CHECKOUT / WORKFLOW], check=True)
