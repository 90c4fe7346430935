"""The process that sends the backlog, after the hook that started it has answered.

One sender at a time works on a backlog, under a lock that a kill releases. It saves its progress
after each request. It ends at the first failure, and the next turn's sender tries again.

A firewall or a backend may refuse one line every time, with a status that it also gives when it
is down. So when a request keeps failing, the newest line is sent alone. If that is confirmed, the
fault is in the request, which is halved until the line is found. That line is dropped only if it
fails alone twice, while other lines are confirmed.
"""

from __future__ import annotations

import json
import os
import random
import sys
import threading
import time

from .._personal.files import prepare_folder
from .._personal.state import locked
from .._personal.terminal import counted, printable
from .backlog import Line, Progress, read_log, unsent_lines
from .collector import Collector
from .otlp import Response, post

BATCH_LINES = 500
BATCH_BYTES = 512 << 10  # of log lines. Their attributes make a request two or three times that
LONGEST_SLEEP = 10  # a retry that is further off is left to a later turn
_LONGEST_BACKOFF = 300
_LONGEST_RETRY_AFTER = 86_400
_REFUSAL_SECONDS = 3600
_HOOK_EXIT_SECONDS = 3
# The failures in a row after which a request's own lines are suspected.
_REFUSALS_BEFORE_A_PROBE, _RETRIES_BEFORE_A_PROBE = 1, 8
_BAD_DATA, _TOO_LARGE = 400, 413
_KEPT = "The lines are kept, and will be sent later."


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    # The turn's last line is logged after the hook's answer, so wait for the hook to exit.
    hook_exit = threading.Thread(target=os.read, args=(0, 1), daemon=True)
    hook_exit.start()
    hook_exit.join(_HOOK_EXIT_SECONDS)
    send_backlog(job["log"], job["owner"], Collector(**job["collector"]), job["session"])


def send_backlog(log: str, owner: str, collector: Collector, session: str) -> None:
    path = Progress(log, owner).path
    prepare_folder(path)
    with locked(path):
        progress = Progress(log, owner)
        if progress.collector != collector.digest:
            progress.forget_failures()
            progress.collector, progress.problem = collector.digest, ""
        if not _wait_for_retry(progress, session):
            return
        files = read_log(log)
        progress.sent = {name: end for name, end in progress.sent.items() if name in files}
        lines = list(unsent_lines(files, progress.sent, owner))
        ahead = set(progress.sent_ahead)
        progress.sent_ahead = [line.uid for line in lines if line.uid in ahead]
        lines = [line for line in lines if line.uid not in ahead]
        if lines:
            progress.save()  # where a confirmation can't be saved, every turn would send them again
            _send(lines, collector, progress, session)


def _wait_for_retry(progress: Progress, session: str) -> bool:
    """Whether this sender may try. A new session may at once after a refusal, such as a 401."""
    seconds = progress.retry_at - time.time()
    is_new_session = progress.refused_sessions and session not in progress.refused_sessions
    if is_new_session or seconds > _LONGEST_RETRY_AFTER:  # then the clock was set back
        return True
    if seconds > LONGEST_SLEEP:
        return False
    time.sleep(max(0, seconds))
    return True


def _send(lines: list[Line], collector: Collector, progress: Progress, session: str) -> None:
    most_lines, rejected, cause = BATCH_LINES, 0, ""
    is_stuck, suspect = False, None
    while lines:
        batch = _first_batch(lines, most_lines)
        response = post(collector, batch)
        if response.status == _TOO_LARGE and batch[1:]:
            most_lines = len(batch) // 2
            continue
        is_bad_data = response.status in (_BAD_DATA, _TOO_LARGE)
        if not (response.is_confirmation or is_bad_data):
            is_stuck = is_stuck or _has_failed_often(progress, response)
            may_probe = is_stuck and response.retry_after is None and len(lines) > 1
            if not (may_probe and post(collector, lines[-1:]).is_confirmation):
                _put_off(progress, response, collector, session)
                progress.save()
                return
            progress.sent_ahead.append(lines.pop().uid)
            progress.save()
            batch = batch[: len(lines)]
            if batch != [suspect]:  # the collector may only just have recovered
                most_lines = max(len(batch) // 2, 1)
                suspect = None if batch[1:] else batch[0]
                continue
            is_bad_data, most_lines = True, BATCH_LINES
        rejected += len(batch) if is_bad_data else response.rejected_lines
        cause = _cause(response, collector) if is_bad_data or response.message else cause
        lost = f"The collector rejected {counted(rejected, 'line')} for good. " if rejected else ""
        progress.problem = f"{lost}{cause}".strip()
        progress.sent.update((line.file, line.end) for line in batch)
        progress.forget_failures()
        progress.save()
        # A wrong address can answer 400 to everything, and the user should hear before more goes.
        lines = [] if response.status == _BAD_DATA else lines[len(batch) :]


def _has_failed_often(progress: Progress, response: Response) -> bool:
    limit = _RETRIES_BEFORE_A_PROBE if response.is_retryable else _REFUSALS_BEFORE_A_PROBE
    return progress.failures >= limit


def _first_batch(lines: list[Line], most_lines: int) -> list[Line]:
    size = 0
    for count, line in enumerate(lines[:most_lines]):
        size += len(line.text)
        if count and size > BATCH_BYTES:
            return lines[:count]
    return lines[:most_lines]


def _put_off(progress: Progress, response: Response, collector: Collector, session: str) -> None:
    progress.failures += 1
    if response.is_retryable:
        progress.refused_sessions = []
        backoff = min(2 ** min(progress.failures - 1, 16), _LONGEST_BACKOFF) * random.uniform(
            0.5, 1
        )
        asked = response.retry_after
        seconds = backoff if asked is None else min(asked, _LONGEST_RETRY_AFTER)
    else:
        progress.refused_sessions = [*progress.refused_sessions[-20:], session]
        seconds = _REFUSAL_SECONDS
    progress.retry_at = time.time() + seconds
    # One failure that may pass by itself is not worth a notice.
    is_told = progress.failures > 1 or not response.is_retryable
    progress.problem = f"{_cause(response, collector)} {_KEPT}" if is_told else ""


def _cause(response: Response, collector: Collector) -> str:
    words = response.message
    for value in collector.headers.values():  # a server may quote the key that it refuses
        for word in value.split()[-1:]:
            words = words.replace(word, "[...]")
    said = f" ({printable(words[:200])})" if words else ""
    if not response.status:
        return f"The collector did not answer{said}."
    if response.status in (401, 403):
        return f"The collector answered {response.status}{said}. {collector.advice}"
    if 300 <= response.status < 400:
        return "It redirects, which is not followed. Set otlp_endpoint to the final address."
    if response.status < 300 and not response.is_confirmation:
        return "A web page answered in place of a collector."
    return f"The collector answered {response.status}{said}."
