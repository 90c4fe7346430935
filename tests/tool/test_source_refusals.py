"""What `add` and `update` refuse, with nothing written, and what they never run or show."""

import base64
import functools
import http.server
import subprocess
import threading

import pytest

from hookgen.sources.address import without_logins
from hookgen.sources.pins import is_portable
from support.policies import PIN, STOP, Policy, commit, git_says, refusal
from support.repository import Repository


@pytest.fixture
def policy(tmp_path, home):
    return Policy(tmp_path / "policy")


@pytest.mark.parametrize("name", ["guard.py", "Guard.PY", "guard.sh", "reasons/__init__.py"])
def test_a_name_that_is_taken(repo, policy, name):
    repo.write(f".agents/hooks/{name}", (policy.hooks / "guard.py").read_text())
    assert f"clashes with .agents/hooks/{name}" in refusal(repo, "add", policy.url)


def test_a_new_script_of_the_source_does_not_replace_an_own_one_even_by_force(repo, policy):
    repo.run("add", policy.url)
    repo.script("stop", STOP)
    policy.script("stop", STOP + "# theirs\n")
    commit(policy)
    assert "clashes" in refusal(repo, "update", "--force")


def test_two_sources_need_their_own_names_and_agreed_settings(repo, policy, tmp_path):
    policy.change("settings.json", {"most": 1})
    repo.run("add", policy.url)
    assert "hookgen update policy" in refusal(repo, "add", policy.url + ".git")
    other = Repository(tmp_path / "other/policy")
    other.script("stop", STOP)
    other.write(".agents/hooks/settings.json", {"most": 2})
    assert "--name" in refusal(repo, "add", other.root)
    assert "lower-case" in refusal(repo, "add", other.root, "--name", "../a", status=2)
    assert '"most" different values' in refusal(repo, "add", other.root, "--name", "other")
    repo.write(".agents/hooks/settings.json", {"most": 3})
    repo.run("add", other.root, "--name", "other")
    assert "Did you mean policy?" in refusal(repo, "remove", "polcy")
    assert "one source" in refusal(repo, "update", "--ref", "v1", status=2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("hookgen.json", {"format": 1, "hookgen": "99.0"}, "newer hookgen (99.0)"),
        ("hookgen.json", {"format": 2}, "newer hookgen"),
        ("hookgen.json", {"format": 1, "schema": "acme.json"}, "schema of its own"),
        ("hookgen.json", {"format": 1, "agents_only": True}, "no hook"),
        ("hookgen.json", "<<<<<<< HEAD", "merge conflict"),
        ("settings.json", "[]", "one object"),
        ("Reasons.py", "X = 1", "same name on macOS"),
        ("aux.py", "X = 1", "not valid on Windows"),
        ("a\\..\\b.py", "X = 1", "leads outside the folder"),
        ("json.py", "X = 1", "hides Python's own module"),
        ("logo.png", b"\x89PNG", "not UTF-8"),
        ("words.txt", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("big.txt", None, "16 MB"),
        ("guard.py", "from hookgen_events import *\n@on_stop(\n", "fix it there"),
    ],
)
def test_a_source_that_cannot_be_copied(repo, policy, name, content, cause):
    policy.change(name, content or "a" * (17 << 20))
    assert cause in refusal(repo, "add", policy.url)


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize("name", [".agents/hooks/leak.py", ".agents/hooks/lib", ".agents"])
def test_a_symlink(repo, policy, tmp_path, name, is_committed):
    link, outside = policy.root / name, tmp_path / "outside"
    link.rename(outside) if link.exists() else outside.mkdir()
    link.symlink_to(outside)
    commit(policy) if is_committed else (policy.root / ".git").rename(tmp_path / "gone")
    assert f"{name} is a symlink" in refusal(repo, "add", policy.root)


def test_a_submodule_among_the_hooks(repo, policy):
    head = git_says(policy, "rev-parse", "HEAD")
    policy.git("update-index", "--add", "--cacheinfo", f"160000,{head},.agents/hooks/lib")
    policy.git("commit", "-m", "Add a submodule")
    assert "lib is a submodule" in refusal(repo, "add", policy.url)


def test_a_tree_with_a_path_that_leads_upward(repo, policy):
    def tree(rows):
        return subprocess.check_output(["git", "mktree"], input=rows, cwd=policy.root, text=True)[
            :-1
        ]

    hooks = git_says(policy, "rev-parse", "HEAD:.agents/hooks")
    root = tree(f"{git_says(policy, 'ls-tree', hooks)}\n040000 tree {hooks}\t..\n")
    who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    policy.git("update-ref", "HEAD", git_says(policy, *who, "commit-tree", root, "-m", "Up"))
    assert "leads outside the folder" in refusal(repo, "add", policy.url, "--source-dir", ".")


@pytest.mark.parametrize("name", ["../a", "/a", "a//b", "a/.GIT/b", "c:a", "a.", "a\nb", "NUL.txt"])
def test_a_path_that_is_not_portable(name):
    assert not is_portable(name)
    assert is_portable("lib/café rules.v2.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"files": {"../../precious.txt": ""}}, "can't be a copy"),
        ({"files": {"settings.json": ""}}, "can't be a copy"),
        ({"files": {"link/precious.txt": ""}}, "symlink"),
        ({"files": []}, "is damaged"),
        ({"format": 2}, "upgrade"),
    ],
)
def test_a_pin_is_not_trusted_to_name_what_is_removed(repo, policy, change, cause):
    repo.write("precious.txt", "Mine.")
    repo.write(PIN, {"format": 1, "source": policy.url, **change})
    (repo.hooks / "link").symlink_to(repo.root / "src")
    repo.write("src/precious.txt", "Mine.")
    assert cause in refusal(repo, "remove", "policy", "--force")
    assert cause in refusal(repo, "update", "--force")


@pytest.mark.parametrize("source", ["--upload-pack=true", "ext::true", "ssh://-V/a", "me@-V:a", ""])
def test_an_address_that_looks_like_an_option(repo, source):
    assert "can't be a source" in refusal(repo, "add", "--", source)
    repo.write(PIN, {"format": 1, "source": source})
    assert "can't be a source" in refusal(repo, "update")


@pytest.mark.parametrize("ref", ["--upload-pack=true", "+main", "main:other", "HEAD~1", "a b", "*"])
def test_a_ref_that_looks_like_an_option(repo, policy, ref):
    assert "can't be a ref" in refusal(repo, "add", policy.url, f"--ref={ref}")


def test_what_cannot_be_fetched_or_holds_nothing(repo, policy, tmp_path):
    assert "git could not fetch" in refusal(repo, "add", policy.url + "-gone")
    assert "git could not fetch" in refusal(repo, "add", policy.root, "--ref", "nope")
    assert "no commit abcdef" in refusal(repo, "add", policy.url, "--ref", "abcdef")
    assert "no such folder" in refusal(repo, "add", "acme/policy")
    assert "has no folder .agents/hooks" in refusal(repo, "add", tmp_path)
    assert "Did you mean guard.py?" in refusal(repo, "add", policy.url, "--only", "gaurd")
    assert "own hooks folder" in refusal(policy, "add", ".")


def test_only_does_not_bring_a_hook_that_was_not_named(repo, policy):
    policy.script("stop", "import guard\n" + STOP)
    commit(policy)
    assert "stop.py imports guard.py" in refusal(repo, "add", policy.url, "--only", "stop")


@pytest.mark.parametrize("as_url", [True, False])
def test_nothing_of_the_source_is_run(repo, policy, tmp_path, as_url):
    marker = tmp_path / "ran"
    program = policy.write("mark.sh", f"#!/bin/sh\ntouch '{marker}'\ncat\n")
    program.chmod(0o755)
    policy.write(".gitattributes", "*.py filter=mark export-subst\n")
    policy.write(".gitmodules", f'[submodule "a"]\npath = a\nurl = {policy.url}\n')
    policy.change("reasons.py", f"open({str(marker)!r}, 'w')\nREASON = '$Format:%H$'\n")
    for hook in ("post-checkout", "reference-transaction", "post-index-change"):
        (policy.root / ".git/hooks" / hook).symlink_to(program)
    for key in ("filter.mark.clean", "filter.mark.smudge", "core.fsmonitor"):
        policy.git("config", key, program)
    policy.git("config", "--global", "filter.mark.smudge", program)
    (policy.hooks / "reasons.py").touch()
    repo.run("add", policy.url if as_url else policy.root)
    repo.run("update")
    repo.run("list")
    assert (repo.hooks / "reasons.py").read_text() == (policy.hooks / "reasons.py").read_text()
    assert not marker.exists()


class PrivateServer(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"me:opensesame").decode():
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", "Basic")
        return self.end_headers()

    def log_message(self, *arguments): ...


@pytest.fixture
def private(policy, monkeypatch):
    """The policy's address on a server of this test, with no scheme."""
    monkeypatch.setenv("GIT_TERMINAL_PROMPT", "0")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    policy.git("update-server-info")
    handler = functools.partial(PrivateServer, directory=policy.root.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}/policy/.git"
        server.shutdown()


def test_a_password_is_used_once_and_never_stored_or_printed(repo, private):
    said = refusal(repo, "add", f"http://me:opensesame@{private}", "--ref", "nope")
    said += repo.run("add", f"http://me:opensesame@{private}").text
    said += refusal(repo, "add", f"http://me:opensesame@{private}")
    said += refusal(repo, "update")
    said += repo.run("update", f"http://me:opensesame@{private}").text
    said += refusal(repo, "remove", f"http://me:opensesame@{private}/other")
    assert repo.read_json(PIN)["source"] == f"http://{private}"
    assert "opensesame" not in said + repr(repo.snapshot())

    helper = "!f() { echo username=me; echo password=opensesame; }; f"
    repo.git("config", "--global", "credential.helper", helper)
    repo.run("update", "--check")


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("https://token@example.com/a", "https://example.com/a"),
        ("https://me:p@ss@example.com/a", "https://example.com/a"),
        ("https://me:a/b@example.com/a", "https://example.com/a"),
        ("https://example.com/a?token=b", "https://example.com/a"),
        ("ssh://git:pass@example.com:22/a", "ssh://git@example.com:22/a"),
        ("https://example.com:8443/@team/a", "https://example.com:8443/@team/a"),
        ("git@example.com:team/a.git", "git@example.com:team/a.git"),
    ],
)
def test_a_login_is_taken_out_of_a_url(url, public):
    assert without_logins(f"access '{url}': no") == f"access '{public}': no"


def test_a_module_that_would_stay_behind(repo, policy):
    policy.write(".agents/hooks/test_rules.py", "X = 1")
    policy.change("reasons.py", "import test_rules\n")
    assert "reasons.py imports test_rules" in refusal(repo, "add", policy.url)


def test_a_password_in_an_address_with_no_scheme_is_not_printed(repo):
    assert "opensesame" not in refusal(repo, "add", "me:opensesame@localhost/policy")
