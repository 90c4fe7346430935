"""What is kept for one person, outside the repository: the log, the switch and session state.

A hook's call loads only `files`, `log` and `state`. The rest are the commands that `hookgen.sh` and
`hookgen` share, which start in `commands`.
"""
