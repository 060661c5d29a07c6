name: mlassay
description: Finds bugs in Python machine-learning programs, and marks them in the pull request.

inputs:
  targets:
    description: Files, folders or functions to test, one on each line. By default the whole project.
    default: ""
  options:
    description: More options for `mlassay test`, separated by blanks.
    default: ""
  python:
    description: The interpreter that has the project's packages. By default mlassay finds it.
    default: ""
  changed-since:
    description: A commit, as for `--changed`. The checkout must have its history.
    default: ""
  working-directory:
    description: The project's folder.
    default: .
  wheel:
    description: A wheel of mlassay. Without one, and with no `mlassay` on the path, it is built from source.
    default: ""

runs:
  using: composite
  steps:
    - name: Install mlassay
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: |
        if [[ -z $WHEEL ]] && command -v mlassay; then exit; fi
        own=$RUNNER_TEMP/mlassay
        python3 -m venv "$own/environment"
        if [[ -n $WHEEL ]]; then
          "$own/environment/bin/python" -m pip install -q -- "$WHEEL"
        else
          "$GITHUB_ACTION_PATH/dev" install "$own/environment"
        fi
        # Its environment's Python must not come before the project's.
        mkdir -p "$own/commands"
        ln -sf "$own"/environment/bin/{mlassay,z3} "$own/commands/"
        echo "$own/commands" >>"$GITHUB_PATH"
    - name: Test
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TARGETS: ${{ inputs.targets }}
        OPTIONS: ${{ inputs.options }}
        INTERPRETER: ${{ inputs.python }}
        SINCE: ${{ inputs.changed-since }}
      run: |
        read -r -d '' -a options <<<"$OPTIONS" || true
        mapfile -t targets < <(grep . <<<"$TARGETS" || true)
        mlassay test --format github ${INTERPRETER:+"--python=$INTERPRETER"} ${SINCE:+"--changed=$SINCE"} \
          "${options[@]}" -- "${targets[@]}"
