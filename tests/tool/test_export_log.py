"""The export-log recipe. Every collector here is the test's own, on 127.0.0.1."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import pytest

from hookgen_runtime._export import collector as collectors
from hookgen_runtime._export import otlp, sender
from hookgen_runtime._export.backlog import Progress
from hookgen_runtime._export.collector import collector_at
from support.collector import (
    DISCONNECT,
    HANG,
    Collector,
    attributes,
    partial_success,
    wait_until,
)
from support.payloads import shell_call
from support.repository import GUARD

OWNER = "project:.agents/hooks"
HEADERS, LOGS_HEADERS = "OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_LOGS_HEADERS"
ENDPOINT, LOGS_ENDPOINT = "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT"


@pytest.fixture
def collector():
    with Collector() as server:
        yield server


class Log:
    """Its lines are told apart by their session's id."""

    def __init__(self, path, url):
        self.path, self.url = path, url

    def add(self, *names, to="", **keys):
        call = {"format": 1, "time": 1.7e9, "origin": "project", "owner": OWNER, "scripts": []}
        with open(f"{self.path}{to}", "a") as file:
            for name in names:
                file.write(json.dumps({**call, "session_id": str(name), **keys}) + "\n")

    def rotate(self):
        os.replace(self.path, f"{self.path}.1")

    def send(self, url=None, session="one", **variables):
        target = collector_at(url or self.url, {}, variables)
        sender.send_backlog(str(self.path), OWNER, target, session)

    @property
    def progress(self):
        return Progress(str(self.path), OWNER)


@pytest.fixture
def log(tmp_path, collector, monkeypatch):
    (tmp_path / "logs").mkdir()
    monkeypatch.setattr(sender, "LONGEST_SLEEP", 0)
    return Log(tmp_path / "logs/a.jsonl", collector.url)


@pytest.fixture
def later(monkeypatch):
    def move_the_clock(seconds, now=time.time):
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return move_the_clock


def got(collector):
    return [call["session_id"] for call in collector.calls]


def test_a_line_becomes_a_record(log, collector):
    script = {"name": "team.rules.toml", "decision": None, "would": "deny", "rule": "team/x"}
    log.add("a", scripts=[script], command="rm é \ud800", time=1700000000.123, tool_name=None)
    log.add("b")
    log.add("c", scripts=[{"name": "guard.py", "decision": "deny", "failure": "KeyError"}])
    log.send()
    record = collector.accepted[0]
    assert collector.requests[0].path == "/v1/logs"
    assert record.body.string_value == log.path.read_text().splitlines()[0]
    assert record.time_unix_nano == 1700000000123000000
    assert [one.severity_text for one in collector.accepted] == ["WARN", "INFO", "ERROR"]
    wanted = {"hookgen.rule": ["team/x"], "hookgen.would": ["deny"], "hookgen.command": "rm é ?"}
    assert attributes(record).items() >= wanted.items()


def test_each_line_goes_once_across_rotations(log, collector):
    log.send()
    log.add("a")
    log.send()
    log.add("b")
    log.rotate()
    log.add("c")
    log.send()
    log.add("late", to=".1")  # from a call that had the file open when it was renamed
    log.send()
    log.rotate()
    log.add("d", "e")
    log.send()
    log.send()
    assert got(collector) == ["a", "b", "c", "late", "d", "e"]
    assert len(collector.requests) == 4 and len(log.progress.sent) == 2


def test_a_new_log_in_the_same_file_is_sent_from_its_start(log, collector):
    log.add("a")
    log.send()
    log.path.write_text("")
    log.add("b", "c")
    log.send()
    assert got(collector) == ["a", "b", "c"]


def test_damage_is_skipped_and_half_a_line_waits(log, collector):
    log.add("a")
    log.add("no time", time="soon")
    with log.path.open("ab", 0) as file:
        file.write(b'\xff junk\n{"format": 1, "ti')
        log.add("b")
        file.write(b'{"format": 1, "time": 5, "origin": "project", ')
        log.send()
        file.write(b'"session_id": "as release 0.2.0 wrote it"}\r\n')
    log.send()
    assert got(collector) == ["a", "b", "as release 0.2.0 wrote it"]


def test_the_lines_of_other_hooks_stay(log, collector):
    for owner in ("user", "managed", "plugin:guards", "project:web/hooks", ""):
        log.add(owner, owner=owner, origin=owner.partition(":")[0] or "sdk")
    log.add("ours")
    log.send()
    assert got(collector) == ["ours"]


def test_a_large_backlog_goes_in_batches_and_parallel_senders_share_it(log, collector):
    log.add(*range(1100))
    log.add(*range(1100, 1110), command="x" * 100_000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda session: log.send(session=session), "abcd"))
    assert got(collector) == list(map(str, range(1110)))
    assert [len(one.records) for one in collector.requests] == [500, 500, 105, 5]


@pytest.mark.parametrize("answer", [429, 502, 503, 504, DISCONNECT, HANG])
def test_a_passing_failure_is_retried_after_a_growing_wait(
    log, collector, later, monkeypatch, answer
):
    monkeypatch.setattr(otlp, "REQUEST_SECONDS", 0.2 if answer == HANG else 60)
    collector.answers = [(answer, {}, "") if isinstance(answer, int) else answer] * 3
    log.add("a")
    for attempt, longest in enumerate([1, 2, 4], 1):
        later(attempt * 1000)
        before = time.time()
        log.send()
        assert before + longest / 2 <= log.progress.retry_at <= time.time() + longest
        assert bool(log.progress.problem) == (attempt > 1)
    wait_until(lambda: not collector.answers)
    monkeypatch.setattr(otlp, "REQUEST_SECONDS", 60)
    later(5000)
    log.send()
    assert got(collector) == ["a"] and not log.progress.problem
    ids = {attributes(one.records[0])["log.record.uid"] for one in collector.requests}
    assert len(ids) == 1


@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_is_obeyed_by_every_session(log, collector, later, is_date):
    wait = formatdate(time.time() + 600, usegmt=True) if is_date else "600"
    collector.answers = [(429, {"Retry-After": wait}, "")]
    log.add("a")
    log.send()
    later(500)
    log.send(session="two")
    assert len(collector.requests) == 1
    later(601)
    log.send()
    assert got(collector) == ["a"]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (
            partial_success(1, "too old"),
            "rejected 1 line for good. The collector answered 200 (too",
        ),
        (partial_success(0, "mind the quota"), "(mind the quota)"),
        ((400, {}, '{"message": "bad\\u001b"}'), "rejected 2 lines for good. The collector answer"),
    ],
)
def test_what_the_collector_rejects_is_not_sent_again(log, collector, answer, told):
    collector.answers = [answer]
    log.add("a", "b")
    log.send()
    assert told in log.progress.problem and log.progress.problem.isprintable()
    log.add("c")
    log.send(session="two")
    assert got(collector) == ["c"]


def test_a_request_that_is_too_large_is_halved(log, collector):
    collector.answers = [(413, {}, "")] * 3
    log.add(*"abcd")
    log.send()
    assert got(collector) == ["b", "c", "d"] and "rejected 1 line" in log.progress.problem


@pytest.mark.parametrize(
    "answer",
    [(401, {}, ""), (404, {}, ""), (500, {}, ""), (200, {"Content-Type": "text/html"}, "")],
)
def test_a_refusal_is_not_retried_but_a_new_session_sends_the_lines(log, collector, later, answer):
    collector.answers = [answer]
    log.add("a")
    log.send()
    later(600)
    log.send()
    assert len(collector.requests) == 1 and "The lines are kept" in log.progress.problem
    log.send(session="two")
    assert got(collector) == ["a"]


@pytest.mark.parametrize("answer", [(403, {}, ""), (500, {}, ""), (502, {}, ""), DISCONNECT])
def test_a_line_that_is_always_refused_holds_up_no_other(log, collector, later, answer):
    collector.answer_to_poison = answer
    log.add(*range(20), "poison", "poison", *range(20, 40))
    for turn in range(1, 12):
        later(4000 * turn)
        log.send()
    assert sorted(map(int, got(collector))) == list(range(40))
    assert "rejected 2 lines for good" in log.progress.problem


def test_no_line_is_dropped_while_the_collector_refuses_them_all(log, collector):
    collector.answers = [(500, {}, "")] * 5
    log.add(*"abc")
    for session in ("one", "two", "three"):
        log.send(session=session)
    assert (len(collector.requests), got(collector)) == (5, [])
    log.send(session="four")
    assert got(collector) == ["a", "b", "c"]


def test_no_line_is_dropped_when_the_collector_recovers_between_two_requests(log, collector):
    collector.answers = [(500, {}, "")] * 2
    log.add("a", "b")
    log.send(session="one")
    log.send(session="two")
    assert got(collector) == ["b", "a"]


def test_a_line_that_was_sent_ahead_is_not_sent_again(log, collector):
    refusal = (500, {}, "")
    collector.answers = [refusal, refusal, None, refusal, refusal]
    log.add(*"abcd")
    for session in ("one", "two", "three", "four"):
        log.send(session=session)
    assert got(collector) == ["d", "a", "b", "c"]


def test_a_new_endpoint_gets_at_once_what_the_old_one_did_not_confirm(log, collector):
    log.add("a")
    log.send()
    collector.answers = [(503, {"Retry-After": "9000"}, "")]
    log.add("b")
    log.send()
    with Collector() as other:
        log.send(f"{other.url}/otlp/v1/logs/")
        assert got(other) == ["b"] and other.requests[0].path == "/otlp/v1/logs"


def test_nothing_is_sent_if_the_confirmation_could_not_be_kept(log, collector):
    log.add("a")
    Path(f"{log.progress.path}.new").mkdir(parents=True)
    with pytest.raises(OSError):
        log.send()
    assert not collector.requests


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_key_follows_no_redirect_and_no_proxy(log, collector, monkeypatch, status):
    log.add("a")
    with Collector() as other:
        monkeypatch.setenv("http_proxy", other.url)
        collector.answers = [(status, {"Location": f"{other.url}/v1/logs"}, "")]
        log.send(**{HEADERS: "Authorization = Bearer%20abc==, x-team=a%2Cb,"})
        assert not other.requests
    headers = collector.requests[0].headers
    assert (headers["authorization"], headers["x-team"]) == ("Bearer abc==", "a,b")
    assert "redirects" in log.progress.problem and not log.progress.sent


def test_a_key_is_not_stored_even_if_the_collector_quotes_it(log, collector):
    collector.answers = [(401, {}, '{"message": "swordfish is wrong"}')]
    log.add("a")
    log.send(**{HEADERS: "authorization=Bearer swordfish"})
    assert "swordfish" not in Path(log.progress.path).read_text()
    assert f"Check {HEADERS}." in log.progress.problem


def test_a_key_goes_only_to_the_collector_that_it_is_meant_for(collector, monkeypatch):
    def key(manifest=(), **variables):
        variables = {HEADERS: "key=general", **variables}
        return collector_at(collector.url, dict(manifest), variables).headers.get("key")

    with Collector() as other:
        assert key(**{LOGS_HEADERS: "key=logs"}) == "logs"
        assert key(**{ENDPOINT: other.url}) is None
        assert key({"user": True}, **{ENDPOINT: other.url}) is None
        assert key(**{ENDPOINT: collector.url.replace("http", "https")}) is None
        assert key(**{ENDPOINT: other.url, LOGS_ENDPOINT: f"{collector.url}/v1/logs"}) == "general"
        both = {ENDPOINT: collector.url, LOGS_ENDPOINT: other.url}
        assert key(**both, **{LOGS_HEADERS: "key=logs"}) is None
    assert key({"env": {HEADERS: "key=general"}}) is None
    monkeypatch.setattr(collectors, "THIS_MACHINE", ())  # now it stands for a distant collector
    assert key() is None
    assert key({"env": {ENDPOINT: collector.url}}, **{ENDPOINT: collector.url}) is None
    assert key(**{ENDPOINT: collector.url}) == key({"user": True}) == "general"


def test_a_bad_endpoint_or_header_is_refused_without_being_quoted(collector):
    url, place = collector.url, collector.url.removeprefix("http://")
    endpoints = [place, f"ftp://{place}", f"http://a:swordfish@{place}", f"{url}?key=swordfish"]
    cases = [(one, "") for one in (*endpoints, f"{url}x", f"{url}/a b", "http://")]
    cases += [(url, one) for one in ("swordfish", "a b=swordfish", "a=swordfish%0Ab: c")]
    for endpoint, headers in cases:
        with pytest.raises(ValueError, match=HEADERS if headers else "otlp_endpoint") as error:
            collector_at(endpoint, {}, {HEADERS: headers})
        assert "swordfish" not in str(error.value)


@pytest.mark.posix
def test_a_killed_sender_loses_nothing_and_repeats_only_what_was_not_confirmed(log, collector):
    collector.answers = [None, HANG]
    log.add(*range(501))
    job = {"log": str(log.path), "owner": OWNER, "session": "one"}
    job["collector"] = collector_at(collector.url, {}, {})._asdict()
    code = "from hookgen_runtime._export.sender import main; main()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(job).encode() + b"\n")
        process.stdin.close()
        wait_until(lambda: len(collector.requests) == 2)
        process.kill()
    log.send()
    assert got(collector) == list(map(str, range(501)))


def test_the_installed_recipe(repo, home, collector, tmp_path, monkeypatch):
    def stop(checkout, **fields):
        payload = {
            "hook_event_name": "Stop",
            "session_id": "s",
            "cwd": str(checkout.root),
            **fields,
        }
        done = checkout.call("claude", payload, "Stop", env={HEADERS: "key=mine"})
        assert done.status == 0
        return done.out

    def problems():
        return [json.loads(one.read_text())["problem"] for one in home.rglob("exports/*.json")]

    for name in (ENDPOINT, LOGS_ENDPOINT, LOGS_HEADERS):
        monkeypatch.delenv(name, raising=False)
    repo.script("guard", GUARD)
    repo.run("new", "--recipe", "export-log", "--host", "claude")
    stop(repo)
    repo.write(".agents/hooks/settings.json", {"otlp_endpoint": collector.url})
    repo.call("claude", shell_call("claude", "touch forbidden", cwd=str(repo.root)))
    stop(repo, agent_id="a subagent")
    repo.run("check")
    assert not collector.requests and not problems()

    collector.answers = [HANG]
    stop(repo)
    wait_until(lambda: collector.requests)  # so the hook has answered while the collector hangs
    assert collector.requests[0].headers["key"] == "mine"
    collector.released.set()
    worktree = repo.worktree(tmp_path / "worktree")
    stop(worktree)
    wait_until(lambda: len(collector.calls) == 5)
    assert [call["decision"] for call in collector.calls] == [None, "deny", None, None, None]

    collector.answers = [(401, {}, "")]
    stop(repo)
    wait_until(lambda: any(problems()))
    assert "The collector answered 401" in json.loads(stop(repo))["systemMessage"]


def test_new_says_that_the_endpoint_must_be_set(repo):
    said = repo.run("new", "--recipe", "export-log", "--host", "claude").out
    assert '"otlp_endpoint" in .agents/hooks/settings.json' in said
    repo.write(".agents/hooks/settings.json", {"otlp_endpoint": "http://127.0.0.1:4318"})
    assert "otlp_endpoint" not in repo.run("new", "--recipe", "export-log", "--name", "other").out
