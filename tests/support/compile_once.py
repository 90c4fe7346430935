"""The `sitecustomize` of the Python that runs hooks in the tests.

Every test has fresh copies of the same modules, and compiling them would be a fifth of the suite's
time. This remembers what a text compiled to. Bytecode files are still read and written as usual.
"""

import _imp
import marshal
import os
from _frozen_importlib_external import SourceFileLoader

compile_source = SourceFileLoader.source_to_code


def compile_once(loader, data, path, *arguments, **options):
    if "/hookgen_runtime/" not in path and "/hookgen_events/" not in path:
        return compile_source(loader, data, path, *arguments, **options)
    kept = f"{__file__}.{_imp.source_hash(0, data).hex()}"
    if os.path.exists(kept):
        with open(kept, "rb") as file:
            code = marshal.loads(file.read())
        _imp._fix_co_filename(code, path)
        return code
    code = compile_source(loader, data, path, *arguments, **options)
    try:
        with open(f"{kept}.{os.getpid()}", "wb") as file:
            file.write(marshal.dumps(code))
        os.replace(file.name, kept)
    except OSError:  # the test has taken away the right to write
        pass
    return code


SourceFileLoader.source_to_code = compile_once
