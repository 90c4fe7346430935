"""`hookgen check`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.options import AsJson, Folder, ForUser, complete_host, host_option
from hookgen.cli.printing import counted, print_json
from hookgen.errors import HookgenError, UsageError
from hookgen.files.json_text import Json
from hookgen.project.location import Project, find_projects
from hookgen.runtime import iso_time, local_time

if TYPE_CHECKING:
    from hookgen.check.diagnosis import Diagnosis
    from hookgen.check.required import RequiredSource, Requirements

_REQUIRE = "Fail unless this source's hooks are present, unedited and enforced. Can be repeated."
_REQUIRE_HOST = "Fail unless this host has working entries. Can be repeated."


def check(
    host: Annotated[list[str] | None, host_option("Only this host. Can be repeated.")] = None,
    require: Annotated[list[str] | None, typer.Option(metavar="SOURCE", help=_REQUIRE)] = None,
    require_host: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help=_REQUIRE_HOST, autocompletion=complete_host),
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Find out why a hook doesn't fire. This RUNS your hookgen hooks, with sample payloads.

    Other hooks are only read. Exits 1 if it finds a problem. Notes don't count as problems.
    """
    from hookgen.check.diagnosis import diagnose
    from hookgen.check.required import check_requirements

    try:
        projects = find_projects(folder, user=user)
        project = projects[0]
        required_hosts = [project.schema.host(name) for name in dict.fromkeys(require_host or ())]
        only = [project.schema.host(name) for name in host or ()]
        only += [one for one in required_hosts if only and one not in only]
        diagnosis = diagnose(projects, only)
        # The diagnosis plans an install, which changes the manifests in memory.
        projects = find_projects(folder, user=user) if require or require_host else projects
        required = check_requirements(projects, require or [], required_hosts, diagnosis)
    except HookgenError as error:
        if as_json and not isinstance(error, UsageError):  # a script gets JSON from any repository
            print_json({"ok": False, "error": str(error)})
        raise
    if as_json:
        more = {"required": _required_as_json(required)} if require or require_host else {}
        print_json({**_as_json(project, diagnosis), **more})
    else:
        _print_diagnosis(diagnosis)
        _print_required(required)
        faults = sum(not finding.is_note for finding in diagnosis.findings)
        print(
            f"\n{counted(faults, 'fault')}."
            if diagnosis.found_hooks or faults
            else "No hooks were found here."
        )
    raise typer.Exit(1 if diagnosis.has_faults else 0)


def _as_json(project: Project, diagnosis: "Diagnosis") -> Json:
    findings = [{**vars(one), "file": project.relative(one.file)} for one in diagnosis.findings]
    return {
        "ok": not diagnosis.has_faults,
        "findings": findings,
        "started": diagnosis.started,
        "trust": diagnosis.trust,
        "last_ran": {name: at and iso_time(at) for name, at in diagnosis.last_ran.items()},
    }


def _required_as_json(required: "Requirements") -> Json:
    return {"sources": list(map(_source_as_json, required.sources)), "hosts": required.hosts}


def _source_as_json(source: "RequiredSource") -> Json:
    keys, relative = ("name", "source", "ref", "commit", "source_dir"), source.project.relative
    return {
        "required": source.required,
        "ok": source.is_met,
        **{key: getattr(source.pin, key, None) or None for key in keys},
        "is_current": source.is_current,
        "overrides": [{**vars(one), "file": relative(one.file)} for one in source.overrides],
    }


def _print_diagnosis(diagnosis: "Diagnosis") -> None:
    for finding in diagnosis.findings:
        print(f"{finding}\n")
    for name, count in diagnosis.started.items():
        print(f"{name}: {counted(count, 'command')} started and answered.")
    if diagnosis.last_ran:
        print("\nWhen each host last ran one of these hooks here, according to `hookgen log`:")
    for name, at in diagnosis.last_ran.items():
        print(f"  {name}: {local_time(at) if at else 'no run is logged'}")
    if diagnosis.trust:
        print("\nBefore a host runs any hook:")
    for name, step in diagnosis.trust.items():
        print(f"  {name}: {step}")


def _print_required(required: "Requirements") -> None:
    if required.sources or required.hosts:
        print("\nRequired:")
    for source in required.sources:
        if (pin := source.pin) is None:
            print(f"  {source.required}: missing")
            continue
        state = "unedited and enforced" if source.is_met else "not met"
        ref = f" of {pin.ref}" if pin.ref else ""
        print(f"  {pin.name}: {state} ({pin.source}, {pin.source_dir} at {pin.version}{ref})")
        for one in source.overrides:
            here, there = (json.dumps(value) for value in (one.value, one.source_value))
            print(f'    "{one.name}" is {here} here, and {there} in the source')
    for name, is_working in required.hosts.items():
        print(f"  {name}: {'has working entries' if is_working else 'not met'}")
