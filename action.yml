name: Warpgrade check
description: Checks CUDA coursework against the public part of a pack, and shows the findings on their lines. It gives no grade.

inputs:
  pack:
    description: A built-in pack's name, or the path of a pack's zip or folder in the repository.
    default: ec4
  folder:
    description: Where the work is in the repository.
    default: .
  lang:
    description: The language of the findings, es or en.
    default: es
  code-scanning:
    description: "With true, the findings also go to code scanning. The job then needs the permission security-events: write."
    default: "false"

outputs:
  status:
    description: 0 for nothing to fix, 1 for something to fix, 2 if there was no check, and 3 if a result is undecided.
    value: ${{ steps.check.outputs.status }}
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false

    # The inputs reach the shell as variables, so that nothing in them is run.
    - id: check
      shell: bash
      env:
        CHECK_PACK: ${{ inputs.pack }}
        CHECK_FOLDER: ${{ inputs.folder }}
        CHECK_LANG: ${{ inputs.lang }}
      run: |
        sarif=$RUNNER_TEMP/warpgrade.sarif
        rm -f "$sarif"
        status=0
        bash "$GITHUB_ACTION_PATH/scripts/set-up-and-check.sh" --pack "$CHECK_PACK" --lang "$CHECK_LANG" \
          --sarif "$sarif" --github-annotations -- "$CHECK_FOLDER" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"
        if [[ -f $sarif ]]; then echo "sarif=$sarif" >>"$GITHUB_OUTPUT"; fi

    - if: inputs.code-scanning == 'true' && steps.check.outputs.sarif != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: warpgrade/${{ inputs.folder }}

    # An undecided result is no fault of the student's, so it does not fail the job.
    - shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: if [[ $STATUS != 3 ]]; then exit "$STATUS"; fi
