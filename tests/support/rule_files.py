"""The rule file that the manual shows."""

import re

from support.repository import CHECKOUT

TEAM_FILE = ".agents/hooks/team.rules.toml"
TEAM_RULES = re.findall(r"(?s)```toml\n(.*?)```", (CHECKOUT / "docs/rules.md").read_text())[1]
PROMPT_RULE = "\n[customer-ids]\nprompt = 'CUST-\\d+'\ndeny = \"Leave out customer IDs.\"\n"
