"""Knows the files that a build or a tool makes again, and two kinds that nothing does."""

from __future__ import annotations

import os

from .._files.patterns import name_matches

# All names are in lower case. These are output wherever git doesn't track them.
_OUTPUT = """
    node_modules bower_components jspm_packages .pnpm-store .npm .pnp.* dist dist-* dist_* build
    build-* build_* _build .build builds out .out .output target coverage .coverage .coverage.*
    coverage.* htmlcov lcov.info .nyc_output .next .nuxt .svelte-kit .astro .angular .docusaurus
    .turbo .nx .vite .vite-temp .vitest .swc .expo .parcel-cache .sass-cache .rollup.cache .webpack
    .serverless .open-next storybook-static playwright-report test-results blob-report
    allure-results allure-report .stryker-tmp .eslintcache .stylelintcache *.tsbuildinfo .cache
    .*_cache .*-cache __pycache__ *.pyc *.pyo *.egg-info *.dist-info *.egg .eggs .tox .nox .venv
    .venv* venv venv-* .hypothesis .pytype .pyre .ipynb_checkpoints .benchmarks __pypackages__ .pixi
    _site .jekyll-metadata .doctrees .gradle .cxx .kotlin .dart_tool .pub-cache deriveddata pods
    .stack-work .elixir_ls elm-stuff zig-out zig-cache .zig-cache cmake-build-* cmakefiles
    cmakecache.txt cmake_install.cmake bazel-* buck-out autom4te.cache .terraform .terragrunt-cache
    cdk.out .aws-sam .direnv .bloop .metals obj .vs testresults *.o *.obj *.a *.lo *.class *.rlib
    *.gcda *.gcno *.gcov *.profraw *.dsym *.aux *.toc *.fls *.fdb_latexmk *.synctex.gz *.log *.log.*
    *.tmp *.temp *.orig *.rej *.swp *.swo *~ *.pid .ds_store ._* thumbs.db nohup.out
"""
# These names are also given to people's own work, so they count only where git ignores them.
_OUTPUT_IF_IGNORED = """
    bin lib libs es esm cjs vendor deps _deps pkg packages site public gen generated .generated
    __generated__ *.generated.* *.gen.* *.g.dart *.freezed.dart *_pb2.py *.pb.go debug release x64
    output outputs artifacts reports report cache caches .bundle .yarn .vercel .netlify .wrangler
    .swiftpm carthage classes tmp temp .tmp .temp tmp-* tmp_* log logs *-build *_build *-dist *-out
    *-venv *_venv *-cache *_cache *.cache *.so *.dylib *.dll *.pyd *.exe *.pdb *.wasm *.node *.jar
    *.war *.whl *.tgz *.vsix *.nupkg *.apk *.out *.test *.prof *.js *.mjs *.cjs *.d.ts *.css
    *.map *.mo *.lock *.lockb package-lock.json pnpm-lock.yaml junit*.xml
"""
_NAMES = {False: _OUTPUT.split(), True: (_OUTPUT + _OUTPUT_IF_IGNORED).split()}
_WHOLE_NAMES = {key: frozenset(names) for key, names in _NAMES.items()}
_GLOBS = {key: [name for name in names if "*" in name] for key, names in _NAMES.items()}
_MARKS = ("CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt", "conda-meta")
_DATABASES = (
    *("*.db", "*.sqlite", "*.sqlite3", "*.db3", "*.duckdb", "*.mdb", "*.accdb", "*.rdb"),
    *("*.mdf", "*.ibd", "*.realm", "*.aof", "*.tfstate"),
)


def has_an_outputs_name(path: str, *, is_ignored: bool = False) -> bool:
    name = path.rpartition("/")[2].lower()
    return name in _WHOLE_NAMES[is_ignored] or name_matches(name, _GLOBS[is_ignored])


def is_output(path: str, *, is_ignored: bool) -> bool:
    """Whether a file or folder that git doesn't track can be made again."""
    if os.path.isdir(path) and any(os.path.exists(f"{path}/{mark}") for mark in _MARKS):
        return True
    return has_an_outputs_name(path, is_ignored=is_ignored) and not is_precious(path)


def is_precious(path: str) -> bool:
    """Whether its name is that of a database or a file of secrets."""
    from .._recipes.secret_files import _is_a_usual_secret

    is_database = name_matches(path, _DATABASES) and not name_matches(path, ["thumbs.db"])
    return is_database or _is_a_usual_secret(path)
