"""Files as people save them, and the promise that hookgen gives them back."""

import json

from support.repository import GUARD

HOOKS = GUARD + "@on_stop()\ndef stop(event): ...\n"


def as_saved(content):
    tidy = json.dumps(content, indent=2, ensure_ascii=False)
    yield tidy + "\n"
    yield "\ufeff" + tidy.replace("\n", "\r\n")
    yield json.dumps(content, indent="\t") + "\n\n"
    yield json.dumps(content, separators=(",", ":"))


def is_within(part, whole):
    remaining = iter(whole)
    return all(byte in remaining for byte in part)


def assert_round_trip(repo, name, data, host, *options):
    path = repo.write(name, data)
    repo.install("--host", host, *options, hooks=HOOKS)
    installed = repo.snapshot()
    assert is_within(data.strip(b" \r\n\xef\xbb\xbf"), path.read_bytes()), "install may only insert"
    assert (
        sum(
            b"hooks/hookgen" in (text or b"") and b"--host" in text
            for n, text in installed.items()
            if n.endswith((".json", ".md"))
        )
        == 1
    )

    repo.run("install")
    assert repo.snapshot() == installed

    repo.install(hooks=HOOKS.replace("on_stop()", "on_stop(timeout=5)"))
    repo.install(hooks=GUARD)
    repo.run("uninstall")
    assert path.read_bytes() == data
