name: rulepack check
description: Finds every mistake in the PBS files of a Pokémon Essentials game, and marks it in the pull request.
branding:
  icon: check-circle
  color: red
inputs:
  path:
    description: The folder of the game or pack.
    default: "."
  deny-warnings:
    description: Set to true to fail on warnings too.
    default: "false"
  baseline:
    description: A file from `rulepack check --write-baseline`. Its findings are left out.
    default: ""
  lang:
    description: The language of messages, en or es.
    default: en
  sarif:
    description: Also write the findings to this file, as SARIF.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.ci/action" key
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/rulepack
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.ci/action" install
    # Saved before the check, so that a run with findings keeps its build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/rulepack
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/.ci/action" check
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_DENY_WARNINGS: ${{ inputs.deny-warnings }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_LANG: ${{ inputs.lang }}
        INPUT_SARIF: ${{ inputs.sarif }}
