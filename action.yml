name: stateguard
description: Stops a pull request that would harm a database, and says why in the job's summary.
inputs:
  base:
    description: What to compare with, by default the pull request's base. The checkout needs its history.
    default: ""
  paths:
    description: The parts of the repository to check, one to a line. By default all.
    default: ""
  fail-on:
    description: deny, or warn and unchecked, with a comma between them.
    default: deny
  fetch-charts:
    description: Whether to fetch remote charts, from the sources that the base already names.
    default: "true"
  sarif:
    description: A file to write the findings to as SARIF.
    default: ""
  binary:
    description: The program, if it is not on PATH.
    default: stateguard
runs:
  using: composite
  steps:
    - if: inputs.fetch-charts != 'false'
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/stateguard-charts
        key: stateguard-charts-${{ github.sha }}
        restore-keys: stateguard-charts-
    # Inputs come as variables, so that none is ever read as a part of the script.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        BASE: ${{ inputs.base }}
        PATHS: ${{ inputs.paths }}
        FAIL_ON: ${{ inputs.fail-on }}
        FETCH_CHARTS: ${{ inputs.fetch-charts }}
        SARIF: ${{ inputs.sarif }}
        STATEGUARD: ${{ inputs.binary }}
