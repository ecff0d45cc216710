# Read by compiler.sh. A call to nvcc is answered from /earlier when its arguments and every file that it read are as
# they were then. An entry is NAME.made, NAME.log, NAME.repairs and, written last, the checksums NAME.read.

# Sets `output` and `entry`. Fails for a call that may read or write files which we would not know about.
name_entry() {
  local word previous= named=()
  output=
  for word in "${given[@]}"; do
    case $word in
      -lineinfo | -link | -lm | -ldl | -lrt | -lpthread | -lgomp | -lstdc++) ;;
      -lcuda | -lcudart | -lcudadevrt | -lcublas | -lcurand | -lcufft | -lcusparse) ;;
      -l* | *[,\ =]-l* | --lib* | *@* | *-Wl,* | -Xlinker* | --linker-options* | -optf* | --options-file*) return 1 ;;
      *-M* | --generate-dep* | --generate-nonsystem-dep* | *-keep* | *-save-temps* | -odir* | --output-dir*) return 1 ;;
    esac
    if [[ $previous == -o ]]; then output=$word; elif [[ -f $word ]]; then named+=("$word"); fi
    previous=$word
  done
  [[ $output && $output != /dev/* ]] && ((${#named[@]})) || return
  entry=$({ printf '%s\0' "$PWD" "${given[@]}" && sha256sum -- /out/nvcc-version "${named[@]}"; } | sha256sum)
  entry=${entry%% *}
}

recall() {
  sha256sum --check --status --strict "/earlier/$entry.read" 2>/dev/null || return
  cp -- "/earlier/$entry.made" "$output" && cp "/earlier/$entry.log" "$call.log" || return
  [[ ! -e /earlier/$entry.repairs ]] || cp "/earlier/$entry.repairs" "$call.repairs"
  cp "/earlier/$entry".* /out/cache
}

# The preprocessor lists what it read as rules for make, whose escapes `read` undoes. nvcc's own temporaries are gone.
remember() {
  local words word headers=()
  while read -a words; do
    for word in "${words[@]:1}"; do
      [[ $word == /usr/* || $word == "$CUDA_HOME"/* || $word == *tmpxft_* ]] || headers+=("$word")
    done
  done <"$1"
  # Only real paths are recorded, because the aliases that compiler.sh makes are new in every build.
  mapfile -d '' headers < <(realpath -z -m -- /out/nvcc-version "${headers[@]}" | sort -z -u)
  cp -- "$output" "/out/cache/$entry.made" && cp "$call.log" "/out/cache/$entry.log" || return
  [[ ! -e $call.repairs ]] || cp "$call.repairs" "/out/cache/$entry.repairs"
  sha256sum -- "${headers[@]}" >"$1" && mv "$1" "/out/cache/$entry.read"
} 2>/dev/null
