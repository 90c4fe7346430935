"""A real host finds the skill that `hookgen docs --skill` writes."""

from support.live import drive


def test_claude_code_lists_the_skill_and_loads_it(repo):
    repo.run("new", "--rules", "--host", "claude")
    repo.run("docs", "--skill")
    repo.write(".claude/settings.local.json", {"permissions": {"allow": ["Skill"]}})
    run = drive("claude", repo.root, [["tool", "Skill", {"skill": "hookgen"}]])
    first = str(run.requests[0])
    assert "agent hooks with hookgen" in first and "Rule or script?" not in first, run
    assert "Rule or script?" in run.told and "| PreToolUse | all |" in run.told, run
