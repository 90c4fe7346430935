#!/usr/bin/env bash
# hookgen: PreToolUse tools=shell timeout=10 on_error=deny
set -euo pipefail

if [[ $(cat) == *screened* ]]; then
  echo '{"permission_decision": "deny", "permission_decision_reason": "Screened by bash."}'
fi
