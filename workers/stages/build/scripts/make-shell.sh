# The shell of the student's recipes. A path to nvcc would get around the wrapper, or lead nowhere on this host.
rest=${!#}
recipe=
path_to_nvcc=$'[^[:space:];&|(`=]*/bin/nvcc["\']?'
while [[ $rest =~ ($path_to_nvcc)([[:space:]\;\)]|$) ]]; do
  word=${BASH_REMATCH[1]}
  path=${word//[\"\']/}
  [[ $path == *'$'* || -x $path ]] || printf '%s\0' "$path" nvcc >>/out/repairs
  recipe+=${rest%%"$word"*}/tmp/wrappers/nvcc
  rest=${rest#*"$word"}
done

# After a `cd` that fails, a recipe's `make` starts the same Makefile again, and so on without end. WARPGRADE_CALLERS
# has a line for each recipe that led to this one. A sound Makefile may call itself, though not this often or in a circle.
caller=$PWD$'\t'${recipe//$'\n'/ }${rest//$'\n'/ }
caller=${caller:0:2000}
visits=0
while IFS= read -r earlier; do
  [[ $earlier == "$PWD"$'\t'* ]] && ((visits += 1))
  [[ $earlier == "$caller" ]] && ((visits += 1))
done <<<"$WARPGRADE_CALLERS"
if ((visits > 3)); then
  echo "make: *** this Makefile calls itself without end" >&2
  exit 2
fi
export WARPGRADE_CALLERS+=$caller$'\n'

printf '%s\n' "$PWD" >>/tmp/entered
exec bash "${@:1:$#-1}" "$recipe$rest"
