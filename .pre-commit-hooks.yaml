- id: mlassay
  name: mlassay
  description: Finds bugs in the machine-learning code that a commit can affect.
  # An environment of the hook's own would be taken for the project's, and would take minutes to build.
  language: system
  entry: mlassay test --changed=HEAD --time 60
  types_or: [python, jupyter]
  pass_filenames: false
  require_serial: true
