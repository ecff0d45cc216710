# A job that checks CUDA coursework on each push. docs/check.md says how to include it.
warpgrade-check:
  # The image has conda, with which the set-up gets Node and nvcc from conda-forge.
  image: condaforge/miniforge3:latest
  variables:
    WARPGRADE_CHECK_REF: main
    WARPGRADE_CHECK_PACK: ec4
    WARPGRADE_CHECK_FOLDER: .
    WARPGRADE_CHECK_LANG: es
  script:
    - ': "${WARPGRADE_CHECK_REPOSITORY:?Set it to the Git URL of Warpgrade}"'
    # Warpgrade stays outside the project, or its examples would be checked as the student's work.
    - warpgrade=$(mktemp -d)
    - git clone --quiet --depth 1 --branch "$WARPGRADE_CHECK_REF" -- "$WARPGRADE_CHECK_REPOSITORY" "$warpgrade"
    - chmod 755 "$warpgrade"
    - >-
      bash "$warpgrade/scripts/set-up-and-check.sh" --pack "$WARPGRADE_CHECK_PACK" --lang "$WARPGRADE_CHECK_LANG"
      --code-quality gl-code-quality-report.json --sarif warpgrade.sarif -- "$WARPGRADE_CHECK_FOLDER"
  # An undecided result is no fault of the student's, so it only warns.
  allow_failure:
    exit_codes: 3
  interruptible: true
  timeout: 30m
  artifacts:
    when: always
    paths: [gl-code-quality-report.json, warpgrade.sarif]
    reports:
      codequality: gl-code-quality-report.json
