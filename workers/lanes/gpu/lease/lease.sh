# Holds locks on one GPU until its standard input closes, which also happens when the worker is killed.
#   lease.sh PREFIX shared SLOTS NEEDED [GRACE]   a share, with NEEDED of the card's SLOTS units of memory
#   lease.sh PREFIX alone [GRACE]                 the whole GPU, from which all sharers are evicted
#   lease.sh PREFIX timing SECONDS                the whole GPU, whose sharers get that long to end before they are evicted
#   lease.sh PREFIX idle                          the whole GPU, once nobody else wants it
#   lease.sh PREFIX start PLACES                  one of that many places for a program that has yet to make its context
#   lease.sh PREFIX counters                      the performance counters, which serve one profiler at a time
#   lease.sh PREFIX next-profiler                 the one place for a profiler that starts up while another measures
#   lease.sh PREFIX standby                       the one place for a profiler that waits; fails if it is taken
#   lease.sh PREFIX backlog                       holds nothing, and fails unless a job is waiting to start
# It prints `held` once it has them, and `evicted` when its holder has to give way at once. With GRACE, in tenths of a
# second, it also prints `wanted` if its holder keeps anyone waiting after that long.
prefix=$1 kind=$2

# Sets the variable $2 to a descriptor of the lock file $1. Reading is enough to lock, so users can share the files.
open() {
  [[ -e $prefix.$1 ]] || (umask 022 && : >"$prefix.$1")
  eval "exec {$2}<\"\$prefix.\$1\"" || exit
}
# Ends the script if its input closes meanwhile.
pause() {
  read -r -t "$1" _
  (($? > 128)) || exit
}
# Whether any of the named locks is taken. Each is tried on a descriptor of flock's own, which lets it go by ending.
is_taken() {
  local name
  for name; do
    flock --nonblock --shared --conflict-exit-code 75 9 9<"$prefix.$name"
    (($? == 75)) && return
  done
  return 1
}

open device device   # Shared by jobs that run side by side, and exclusive for a job that is alone.
open gate gate       # Held by the job that is next in line, until it is admitted.
open evict evict     # Held while the next job waits to be alone.
open crowded crowded # Held once the next job has waited a second for memory.
open timing timing   # Held while the next job waits for the sharers to end.
open queue queue     # Shared by the profilers that wait to start up.
open line line       # Held by the program that is next in line to start.

microseconds() { now=${EPOCHREALTIME//[!0-9]/}; }

# take_slots NAME SLOTS NEEDED [LOCK]: takes NEEDED of the SLOTS locks of that name, and holds LOCK while that takes long.
# On a busy card some job ends every moment, and nobody should be made to give way for a wait that short.
take_slots() {
  local name=$1 slots=$2 needed=$3 first=$RANDOM held=() i slot now
  microseconds
  local patience_ends=$((now + 1000000))
  while :; do
    for ((i = 0; i < slots && ${#held[@]} < needed; i++)); do
      slot=$(((first + i) % slots))
      [[ ${held[slot]} ]] && continue
      open "$name-$slot" descriptor
      if flock --nonblock "$descriptor"; then held[slot]=1; else exec {descriptor}<&-; fi
    done
    ((${#held[@]} == needed)) && break
    microseconds
    [[ $4 ]] && ((now > patience_ends)) && flock "$4"
    pause 0.05
  done
  [[ ! $4 ]] || flock --unlock "$4"
}

# hold ALWAYS LATER GRACE: is evicted when the lock ALWAYS is taken, and wanted after GRACE when one of LATER is.
hold() {
  local later=$2
  echo held
  for ((tenths = 2; ; tenths += 2)); do
    pause 0.2
    [[ $1 ]] && is_taken "$1" && break
    [[ $later && $3 ]] && ((tenths >= $3)) && is_taken $later && echo wanted && later=
  done
  echo evicted
  read -r _
}

case $kind in
  shared)
    flock "$gate" && flock --shared "$device" && take_slots memory "$3" "$4" "$crowded" && flock --unlock "$gate" || exit
    # A job with no grace only stands by, so a timing need not wait for it either.
    if [[ $5 == 0 ]]; then hold evict 'crowded timing' 0; else hold evict crowded "$5"; fi
    ;;
  alone)
    flock "$gate" && flock "$evict" && flock "$device" && flock --unlock "$evict" && flock --unlock "$gate" || exit
    hold '' gate "$3"
    ;;
  timing)
    flock "$gate" && flock "$timing" || exit
    flock --wait "$3" "$device" || { flock "$evict" && flock "$device" && flock --unlock "$evict"; } || exit
    flock --unlock "$timing" && flock --unlock "$gate" && hold
    ;;
  idle)
    until flock --nonblock "$device" && ! is_taken gate; do flock --unlock "$device" && pause 0.25; done
    hold gate
    ;;
  start)
    flock "$line" && take_slots start "$3" 1 && flock --unlock "$line" && hold
    ;;
  counters)
    open counters counters
    flock "$counters" && hold
    ;;
  next-profiler)
    open next next
    flock --shared "$queue" && flock "$next" && flock --unlock "$queue" && hold
    ;;
  standby)
    open standby standby
    flock --nonblock "$standby" && hold
    ;;
  backlog)
    is_taken line gate || ! flock --nonblock "$queue"
    ;;
esac
