"""A model that the first release pickled loads in today's runtime."""

from compat.release import python

USE = """
from hookgen_events import PreToolUseInput, PreToolUseOutput, read_input

event = PreToolUseInput(tool_name="Bash", host="gemini", raw={"a": 1})
output = PreToolUseOutput.deny("no")
unlisted = read_input({"hook_event_name": "Unheard", "session_id": "1"})
"""
SHOW = "print(event.host, event.raw, event.tool_name, output.to_host(event)['reason'])"
SHOWN = "gemini {'a': 1} Bash no"


def test_their_pickles_load(release, tmp_path):
    dump = f"{USE}import pickle\nwith open('p', 'wb') as file: pickle.dump((event, output), file)"
    python("-B", "-c", dump, cwd=tmp_path, packages=[release / "starter/.agents/hooks"])
    load = f"import pickle\nevent, output = pickle.load(open('p', 'rb'))\n{SHOW}"
    assert python("-c", load, cwd=tmp_path).out.strip() == SHOWN
