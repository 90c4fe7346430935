"""`hookgen replay --history`: runs calls from the hosts' transcripts through today's hooks.

`transcripts` reads the calls into a `store`, `judging` has the project's hooks decide on each, and
`summary` counts the decisions.
"""
