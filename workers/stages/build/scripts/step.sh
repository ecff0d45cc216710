# One step of a build plan: step.sh FILE. The file holds the kind of step and its arguments, each ended by NUL.
mapfile -d '' -t words <"$1"
log=/out/steps/${1##*/}

# Waits on a pipe that nobody writes to. Starting `sleep` twenty times a second would take a share of a busy core.
pause() {
  [[ $silent ]] || exec {silent}<> <(:)
  read -r -t "$1" -u "$silent"
}

# make MAKEFILE JOBS
step_make() {
  cd "${1%/*}" || return
  # This folder is skipped if an outer Makefile has already built it, perhaps with variables that its own Makefile
  # needs.
  grep -qxF -- "$PWD" /tmp/entered && return
  local command=(make -k -f "./${1##*/}" SHELL=/tmp/wrappers/make-shell)
  local targets
  targets=$(sed -nE 's/^([^.#[:space:]:=][^:=]*):([^=].*)?$/\1/p' "$1" | tr -d ' \r')
  if grep -qx all <<<"$targets"; then
    # The target that a person would type may set variables that "all" needs, so it goes first.
    command+=($(grep -m 1 -xE 'gpu|cuda' <<<"$targets" || head -n 1 <<<"$targets" | grep -xE '[a-z]+' | grep -vE 'clean|limpi') all)
  fi
  "${command[@]}" -j "$2" >"$log" 2>&1 && return
  grep -q 'calls itself without end' "$log" && return
  # A Makefile with undeclared prerequisites works only serially, and -i gets past a recipe that runs a program between
  # two builds.
  "${command[@]}" -i >"$log" 2>&1
}

# cmake SOURCE-FOLDER BUILD-FOLDER JOBS
step_cmake() {
  cmake -S "$1" -B "$2" -G 'Unix Makefiles' -Wno-dev \
    -DCMAKE_CUDA_ARCHITECTURES="${WARPGRADE_ARCHITECTURE#sm_}" -DCMAKE_CUDA_RUNTIME_LIBRARY=Shared \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCUDAToolkit_ROOT="$CUDA_HOME" \
    -DCUDA_TOOLKIT_ROOT_DIR="$CUDA_HOME" -DCUDA_NVCC_EXECUTABLE="$CUDACXX" -DCUDA_USE_STATIC_CUDA_RUNTIME=OFF \
    >"$log" 2>&1 && make -C "$2" -k -j "$3" >"$log" 2>&1
}

# compile OBJECT SOURCE OPTIONS...
step_compile() {
  nvcc -c -o "$1" "${@:3}" "$2" >"$log" 2>&1
  : >"$1.tried"
}

# link PROGRAM MAIN-OBJECT OTHER-OBJECTS... -- OPTIONS...
step_link() {
  local program=$1 main=$2 archive=() object
  # Steps start in order, so each of these compilations is under way or over.
  for object in "${@:2}"; do
    [[ $object == -- ]] && break
    until [[ -e $object.tried ]]; do pause 0.05; done
  done
  [[ -e $main ]] || return
  # From an archive the linker takes only what the program uses, and the first of two definitions.
  for object in "${@:3}"; do
    [[ $object == -- ]] && break
    [[ -e $object ]] && archive=("${main%.o}.a") && ar qcs "${archive[0]}" "$object"
  done
  while [[ $1 != -- ]]; do shift; done
  nvcc -o "${main%.o}" "$main" "${archive[@]}" "${@:2}" >"$log" 2>&1 && mv -T -- "${main%.o}" "$program"
}

"step_${words[0]}" "${words[@]:1}"
# xargs would give up on the other steps after some exit codes.
exit 0
