"""Seeded random JSON, and small changes to given JSON."""

LEAVES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2.0,
    2.5,
    10**20,
    "",
    " ",
    "deny",
    "block",
    "é\ud83d",
    "{}",
    "a" * 300,
]
KEYS = ["snake_key", "camelKey", "-n", "", "tool_name", "resultType", "textResultForLlm", "content"]


def random_json(chance, depth=3):
    kind = chance.randrange(4 if depth else 2)
    if kind < 2:
        return chance.choice(LEAVES)
    items = [random_json(chance, depth - 1) for _ in range(chance.randrange(3))]
    return items if kind == 2 else {chance.choice(KEYS): item for item in items}


def mutated(chance, value):
    """The value with one part replaced, added or removed."""
    if not isinstance(value, (dict, list)) or chance.random() < 0.2:
        return random_json(chance, 1)
    if isinstance(value, list):
        return [*value[1:], mutated(chance, value[0] if value else None)]
    key = chance.choice([*value, *value, *KEYS[: 1 + chance.randrange(len(KEYS))]])
    if key in value and chance.random() < 0.25:
        return {k: v for k, v in value.items() if k != key}
    return {**value, key: mutated(chance, value.get(key))}
