# Runs the plan in /plan, then leaves what was built under /out: run-plan.sh IDLE-SECONDS JOBS
# Each folder of the plan is a wave of steps that may run at once. They are stopped when no compiler has run for
# IDLE-SECONDS, which leaves /out/hung, or when this script gets SIGTERM.
trap 'interrupted=yes' TERM
scripts=${0%/*}
mkdir -p /out/calls /out/cache /out/steps /out/tree /tmp/wrappers /tmp/objects /tmp/headers /tmp/no-runtime /tmp/compiling
: >/tmp/entered

nvcc=$(command -v nvcc) || exit 127
nvcc --version >/out/nvcc-version
nvcc --list-gpu-code >/out/nvcc-architectures
: "${CUDA_HOME:=${nvcc%/bin/nvcc}}"

wrap() {
  printf '#!/bin/sh\n%s\n' "$2" >"/tmp/wrappers/$1"
  chmod +x "/tmp/wrappers/$1"
}
for tool in nvcc gcc g++ cc c++; do wrap "$tool" "exec bash $scripts/compiler.sh $tool \"\$@\""; done
wrap make-shell "exec bash $scripts/make-shell.sh \"\$@\""
wrap nvcc.exe 'exec nvcc "$@"'
wrap strip 'exit 0'

run_waves() {
  for folder in "$CUDA_HOME"/{lib64,targets/*/lib}; do
    for runtime in "$folder"/libcudart.so.*; do
      # With an empty file for its runtime, a program that the Makefile starts fails at once instead of running.
      [[ -e $runtime ]] && : >"/tmp/no-runtime/${runtime##*/}"
    done
    LIBRARY_PATH+=${LIBRARY_PATH:+:}$folder:$folder/stubs
  done
  for folder in "$CUDA_HOME"/{include,targets/*/include}; do CPATH+=${CPATH:+:}$folder; done
  # These are searched last, so the repository's own header of that name wins.
  ln -s "$scripts/stand-ins/windows.h" /tmp/headers/Windows.h
  mkdir -p /tmp/headers/opencv2/{core,highgui,imgproc,imgcodecs} /tmp/headers/stb
  for module in opencv {core,highgui,imgproc,imgcodecs} core/{core,mat} highgui/highgui imgproc/imgproc imgcodecs/imgcodecs; do
    ln -s "$scripts/stand-ins/opencv.hpp" "/tmp/headers/opencv2/$module.hpp"
  done
  ln -s "$scripts"/stand-ins/stb_* /tmp/headers/stb
  export C_INCLUDE_PATH=$scripts/stand-ins:/tmp/headers CPLUS_INCLUDE_PATH=$scripts/stand-ins:/tmp/headers
  export CUDA_HOME CUDA_PATH=$CUDA_HOME CUDACXX=/tmp/wrappers/nvcc LIBRARY_PATH CPATH WARPGRADE_REAL_PATH=$PATH
  export PATH=/tmp/wrappers:$PATH LD_LIBRARY_PATH=/tmp/no-runtime:$LD_LIBRARY_PATH
  # compiler.sh looks for this in each source, and cannot tell which headers that includes.
  export WARPGRADE_OPENS_STD='using[[:space:]]+namespace[[:space:]]+std'
  grep -rqsE --include='*.'{h,hh,hpp,hxx,cuh,inc,inl} "$WARPGRADE_OPENS_STD" /submission && : >/tmp/headers-open-std
  # Compilers allocate in small steps, and the page faults are a tenth of their time.
  export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216
  exec setsid bash -c '
    for wave in /plan/*; do printf "%s\0" "$wave"/* | xargs -0 -n 1 -P "$1" bash "$0/step.sh"; done' "$scripts" "$1"
}

# compiler.sh keeps a file in /tmp/compiling while it runs, which also changes the folder's time.
watch_for_hang() {
  local idle=0
  while ((idle++ < $1)); do
    : >/tmp/looked
    sleep 1
    if compgen -G '/tmp/compiling/*' >/dev/null || [[ /tmp/compiling -nt /tmp/looked ]]; then idle=0; fi
  done
  : >/out/hung
  kill -KILL -- "-$2"
}

run_waves "$2" 2>/dev/null &
waves=$!
watch_for_hang "$1" "$waves" 2>/dev/null &
watcher=$!
[[ $interrupted ]] || wait "$waves" 2>/dev/null
trap '' TERM
kill -KILL -- "-$waves" "$watcher" 2>/dev/null

# Binaries were removed from the repository, so each one here is new. The place of its main tells which source it came
# from.
cd /submission || exit
while IFS= read -r -d '' file; do
  LC_ALL=C read -r -N 4 magic <"$file"
  [[ $magic == $'\x7fELF' ]] || continue
  cp --parents -L -- "$file" /out/tree
  address=$(nm -- "$file" 2>/dev/null | sed -n 's/ T main$//p')
  place=${address:+$(addr2line -i -e "$file" "$address" | tail -n 1)}
  printf '%s\0' "${file#./}" "${place%:*}" >>/out/binaries
done < <(find . -name CMakeFiles -prune -o \( -type f -perm -100 -o -xtype f -name '*.so*' \) -print0)

grep -raohE '\.entry [A-Za-z0-9_$]+' /out/tree | sort -u | while read -r _ symbol; do
  # Separate compilation puts a prefix, with its length, before the name of a static kernel.
  name=$symbol
  [[ $symbol =~ ^__nv_static_([0-9]+)_ ]] && name=${symbol:${#BASH_REMATCH[0]}+BASH_REMATCH[1]+1}
  echo "$symbol" >>/out/symbols
  echo "$name"
done | c++filt >/out/signatures
