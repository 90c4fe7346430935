"""What the recipes know. A recipe holds only policy, so that an upgrade reaches the rest.

A script imports these modules on every call, so each loads what is slow only when it has work.
"""
