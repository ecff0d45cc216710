// Stands in for the CUDA runtime on the CPU lane. It is preloaded behind the recorder, which keeps `<<<…>>>`
// configurations itself, and in front of NVIDIA's library, which is left to name and describe error codes. It is also
// this lane's driver, and tells the recorder of the work that comes by calls which the recorder does not intercept.
//
//   WARPGRADE_IMAGES=<a:b:…>     the program's engine images
//   WARPGRADE_DEVICE=<k=v …>     the modelled device; see device.h
//   WARPGRADE_BUDGET=<n>         warp instructions for the whole process
//   WARPGRADE_RECORD=<folder>    lane.txt there lists what this lane could not do; see lane-notes.h
#include "allocation-calls.h"
#include "copy-calls.h"
#include "device-calls.h"
#include "function-calls.h"
#include "launch-calls.h"
#include "missing-calls.h"
#include "registration-calls.h"
#include "stream-calls.h"
