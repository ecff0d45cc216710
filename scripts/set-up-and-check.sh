#!/usr/bin/env bash
# Sets Warpgrade up on a disposable machine, such as a CI runner or Colab, and runs `warpgrade check` with these arguments.
# Where the machine allows no sandbox it does without one, so it is only for checking your own work.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
not_checked=2

# Set-up puts a Node here if the machine has none that will do.
export PATH=$root/.cache/node/bin:$PATH
bash "$root/scripts/set-up.sh" check || exit "$not_checked"

has_sandbox() {
  (cd "$root" && node --input-type=module --eval "
    import { openSandbox, sandboxSettingsFromEnv } from './dist/workers/sandbox/open-sandbox.js';
    await openSandbox(sandboxSettingsFromEnv(process.env));") &>/dev/null
}

options=()
has_sandbox || options+=(--no-sandbox)
exec node "$root/dist/services/cli/main.js" check "${options[@]}" "$@"
