"""The models that the first release generated, and their pickles, work on today's runtime."""

import shutil

from compat.release import python
from support.repository import CHECKOUT

USE = """
from hookgen_events import PreToolUseInput, PreToolUseOutput, read_input

event = PreToolUseInput(tool_name="Bash", host="gemini", raw={"a": 1})
output = PreToolUseOutput.deny("no")
unlisted = read_input({"hook_event_name": "Unheard", "session_id": "1"})
"""
SHOW = "print(event.host, event.raw, event.tool_name, output.to_host(event)['reason'])"
SHOWN = "gemini {'a': 1} Bash no"


def test_they_run_and_pass_mypy(release, tmp_path):
    shutil.copytree(release / "starter/.agents/hooks/hookgen_events", tmp_path / "hookgen_events")
    shutil.copytree(CHECKOUT / "runtime/hookgen_runtime", tmp_path / "hookgen_runtime")
    (tmp_path / "use.py").write_text(USE + SHOW)
    assert python("use.py", cwd=tmp_path).out.strip() == SHOWN
    python("-m", "mypy", "--strict", "--no-site-packages", "use.py", cwd=tmp_path)


def test_their_pickles_load(release, tmp_path):
    dump = f"{USE}import pickle\nwith open('p', 'wb') as file: pickle.dump((event, output), file)"
    python("-B", "-c", dump, cwd=tmp_path, packages=[release / "starter/.agents/hooks"])
    load = f"import pickle\nevent, output = pickle.load(open('p', 'rb'))\n{SHOW}"
    assert python("-c", load, cwd=tmp_path).out.strip() == SHOWN


def test_they_serve_the_copilot_sdk(release, tmp_path):
    shutil.copytree(release / "starter/.agents/hooks/hookgen_events", tmp_path / "hookgen_events")
    shutil.copytree(CHECKOUT / "runtime/hookgen_runtime", tmp_path / "hookgen_runtime")
    use = (
        "from hookgen_events import on_stop\nfrom hookgen_runtime import copilot_hooks\n"
        "print(len(hooks := copilot_hooks(on_stop()(lambda event: None))), next(iter(hooks)))"
    )
    assert python("-c", use, cwd=tmp_path).out.strip() == "2 on_session_end"
