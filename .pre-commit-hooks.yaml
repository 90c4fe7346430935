# Both always run: a script that was deleted is among no list of changed files.
- id: hookgen-install-check
  name: hookgen install --check
  description: Fail if the hosts' configs or hookgen's own files don't match the scripts.
  entry: hookgen install --check
  language: python
  pass_filenames: false
  always_run: true

- id: hookgen-update-check
  name: hookgen update --check
  description: Fail if an added source's pin is behind, or a copy was edited. It needs the network.
  entry: hookgen update --check
  language: python
  pass_filenames: false
  always_run: true
  stages: [manual]
