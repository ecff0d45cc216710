# Stands in for nvcc and for the host compilers during a build: compiler.sh TOOL ARGUMENTS...
# It rewrites the options, and leaves the call and its diagnostics under /out/calls for the worker.
tool=$1
shift
given=("$@")
options=()

rewrite_for_nvcc() {
  while (($#)); do
    case $1 in
      -arch | --gpu-architecture | -code | --gpu-code | -gencode | --generate-code) shift ;;
      -cudart | --cudart | -compress-mode | --compress-mode | -dopt | --dopt | -Werror | --Werror) shift ;;
      -Xfatbin | --fatbin-options | -run-args | --run-args) shift ;;
      -arch=* | --gpu-architecture=* | -code=* | --gpu-code=* | -gencode=* | --generate-code=*) ;;
      -cudart=* | --cudart=* | -compress-mode=* | --compress-mode=* | -dopt=* | --dopt=* | -Werror=* | --Werror=*) ;;
      -Xfatbin=* | --fatbin-options=* | -run-args=* | --run-args=*) ;;
      -G | --device-debug | -dlto | --dlink-time-opt | -run | --run | -s) ;;
      -ccbin | --compiler-bindir)
        shift
        note_host_compiler "$1"
        ;;
      -ccbin=* | --compiler-bindir=*) note_host_compiler "${1#*=}" ;;
      -lcudart_static | */libcudart_static.a) ;;
      # What follows belongs to another tool, where -G or -s means something else.
      -Xcompiler | --compiler-options | -Xlinker | --linker-options | -Xptxas | --ptxas-options | -o)
        options+=("$1" "$2")
        shift
        ;;
      *[\$\`\"\\,]*) add_aliased_path "$1" ;;
      *) options+=("$1") ;;
    esac
    shift
  done
  options+=("-arch=$WARPGRADE_ARCHITECTURE" -cudart shared -lineinfo -Xcompiler -g1 --no-compress -Xptxas -v)
}

# nvcc passes paths through a shell and splits them at commas. Such a path gets a plain alias, and #line keeps
# the real name in diagnostics and line information.
add_aliased_path() {
  local alias path
  alias=$(mktemp -d)
  if [[ $1 == -I* && -d ${1#-I} ]]; then
    ln -s -- "$(realpath -- "${1#-I}")" "$alias/folder"
    options+=("-I$alias/folder")
  elif [[ $1 =~ \.(cu|c|cc|cpp|cxx)$ && -f $1 ]]; then
    path=$(realpath -- "$1")
    ln -s -- "${path%/*}" "$alias/folder"
    # PTX has no way to write a quote in a file's name.
    { printf '#line 1 "%s"\n' "${path//[\"\\]/_}" && sed $'1s/^\xef\xbb\xbf//' -- "$1"; } >"$alias/source.${1##*.}"
    options+=("-I$alias/folder" "$alias/source.${1##*.}")
  else
    options+=("$1")
  fi
}

note_host_compiler() {
  [[ -e $1 ]] || command -v -- "$1" >/dev/null || printf '%s\0' "-ccbin $1" '-ccbin g++' >>/out/repairs
}

rewrite_for_host() {
  for option; do
    case $option in
      -lcudart_static | -l:libcudart_static.a | */libcudart_static.a) options+=(-lcudart) ;;
      -s | -Wl,-s | -Wl,--strip-all | -static | -Werror) ;;
      *) options+=("$option") ;;
    esac
  done
  # A bare "-v" or "--version" must stay bare.
  (($# > 1)) && options+=(-g1)
}

# From here on the real tools are found, so nvcc's own calls to gcc are left alone.
PATH=$WARPGRADE_REAL_PATH
if [[ $tool == nvcc ]]; then rewrite_for_nvcc "$@"; else rewrite_for_host "$@"; fi

call=$(printf '%s\0' "$tool" "$PWD" "$@" | md5sum)
call=/out/calls/${call%% *}

# When make is run a second time, a file that has already failed to compile gives its saved error at once.
if [[ -e $call.broken ]]; then
  cat "$call.log" >&2
  exit 1
fi

# This file tells run-plan.sh that a compiler is running, and so that the build has not hung.
: >"/tmp/compiling/$$"
trap 'rm -f "/tmp/compiling/$$"' EXIT

# With these limits a runaway compilation fails alone, instead of using up the job's memory or disk. Sizes are in KiB.
ulimit -v $((4 * 1024 * 1024)) -f $((256 * 1024))
# Turns on each part of removed-calls.h that the log's errors call for. Fails if there is no new one.
supply_removed_call() {
  local name pattern from to error outcome=1
  while IFS=$'\t' read -r name pattern from to; do
    [[ " ${repair_flags[*]} " != *" -DWARPGRADE_$name "* ]] || continue
    error=$(grep -a -m 1 -E "error.*($pattern)" "$call.log") || continue
    repair_flags+=("-DWARPGRADE_$name")
    printf '%s\0' "$from" "$to" "$error" >>"$call.repairs"
    outcome=0
  done <"${0%/*}/removed-calls.tsv"
  return "$outcome"
}

# Puts an empty file in place of a library's header that the host lacks. Fails if the log names no new one.
omit_header() {
  local error name
  # CMake learns what the host has from the failures of its trial compilations.
  [[ $PWD != */CMakeFiles/* ]] || return
  error=$(grep -a -m 1 -A 1 'fatal error: .*: No such file or directory' "$call.log") || return
  [[ $error =~ include[[:space:]]*\<([[:alnum:]_][[:alnum:]_/+-]*(\.[[:alnum:]]+)?)\> ]] || return
  name=${BASH_REMATCH[1]}
  if [[ ! $omitted ]]; then
    omitted=$(mktemp -d)
    cp "$call.log" "$omitted.log"
  fi
  [[ ! -e $omitted/$name ]] && install -D /dev/null "$omitted/$name" || return
  printf '%s\0' "<$name>" '//' "${error%%$'\n'*}" >>"$omitted.repairs"
}

# nvcc includes <cmath> in every file, and that brings in C++17's special functions, such as Bessel's, with a good part of
# the standard library. Leaving them out saves up to two fifths of a compilation. A source that needs any of it then fails,
# and is compiled again in full. With `using namespace std`, leaving names out could hide a clash, so it is not tried.
choose_shortcut() {
  local word
  shortcut=
  [[ $tool == nvcc && ! -e /tmp/headers-open-std ]] || return
  for word in "${given[@]}"; do
    [[ $word =~ \.(cu|cc|cpp|cxx)$ ]] && grep -qsE "$WARPGRADE_OPENS_STD" -- "$word" && return
  done
  shortcut=-D_GLIBCXX_BITS_SPECFUN_H
}

# Fails unless the shortcut was taken and the log has an error in the source. No repair may be made for such an error.
drop_shortcut() {
  [[ $shortcut ]] && grep -qaE '(\([0-9]+\)|:[0-9]+): error' "$call.log" && shortcut=
}

compile() {
  repair_flags=() omitted=
  choose_shortcut
  while :; do
    "$tool" $shortcut ${repair_flags:+-include "${0%/*}/removed-calls.h"} "${repair_flags[@]}" ${omitted:+"-I$omitted"} "${options[@]}" 2>"$call.log"
    status=$?
    ((status != 0)) && { drop_shortcut || supply_removed_call || omit_header; } || break
  done
  [[ $omitted ]] || return 0
  # If the code does use the library, its absence is the error to report.
  if ((status == 0)); then cat "$omitted.repairs" >>"$call.repairs"; else cp "$omitted.log" "$call.log"; fi
}

source "${0%/*}/recall.sh"
if [[ $tool != nvcc || ! -d /earlier ]] || ! name_entry; then
  compile
elif recall; then
  status=0
else
  read_files=$(mktemp)
  SUNPRO_DEPENDENCIES="$read_files made" compile
  ((status == 0)) && remember "$read_files"
fi
printf '%s\0' "$tool" "$(pwd -P)" "$status" "${given[@]}" >"$call.call"
((status != 0)) && grep -q '([0-9]*): error' "$call.log" && : >"$call.broken"
cat "$call.log" >&2
exit "$status"
