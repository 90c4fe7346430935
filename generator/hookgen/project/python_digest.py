"""A digest of Python source that no formatter changes, and that is the same on every Python."""

import ast
import hashlib
import io
import json
import tokenize
import warnings


def python_digest(source: str) -> str:
    """Layout, quotes and the order of imports don't count. The words of comments do."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # such as of a bad escape in a person's script
            tree = ast.parse(source)
        tokens = tokenize.generate_tokens(io.StringIO(source, newline=None).readline)
        comments = " ".join(one.string[1:] for one in tokens if one.type == tokenize.COMMENT)
        text = json.dumps([sorted(_imports(tree)), _outline(tree), comments.split()])
    except (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError):
        text = source
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _imports(tree: ast.Module) -> set[str]:
    return {
        f"{getattr(node, 'level', '')} {getattr(node, 'module', '')} {one.name} {one.asname}"
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for one in node.names
    }


def _outline(node: object) -> object:
    """`ast.dump` would do, but it changes as Python adds fields. These are empty, and left out."""
    match node:
        case ast.Module(body=body):
            return [_outline(n) for n in body if not isinstance(n, ast.Import | ast.ImportFrom)]
        case ast.Expr(value=ast.Constant(value=str(docstring))):
            return docstring.split()
        case ast.Constant(value=value):
            return ascii(value)
        case ast.JoinedStr(values=parts):  # some Pythons put empty texts among the parts
            return [_outline(part) for part in parts if getattr(part, "value", None) != ""]
        case ast.AST():
            fields = {name: _outline(value) for name, value in ast.iter_fields(node) if value}
            return [type(node).__name__, sorted(fields.items())]
        case list():
            return list(map(_outline, node))
    return node
