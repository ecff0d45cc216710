// Listens to NVIDIA's driver through CUPTI. Whatever way a program takes to the device ends there: a graph, a library, a
// static runtime, or a runtime call that the recorder does not intercept.
#pragma once
#include "decoders.h"

namespace warpgrade::cupti {

inline std::string plainName(std::string name) {
  name = name.substr(0, name.find('_'));
  size_t async = name.find("Async");
  return async == std::string::npos ? name : name.erase(async);
}

// The families of calls that move or order data. A call among them that has no decoder is recorded as opaque, so that
// the trace shows that it is incomplete.
inline bool mayMoveData(const std::string& name) {
  for (const char* family : {"cuMemcpy", "cuMemset", "cuMemMap", "cuLaunch", "cuStreamAddCallback", "cuStreamWriteValue", "cuStreamWaitValue",
                             "cuStreamBatchMemOp", "cuTexObjectCreate", "cuSurfObjectCreate", "cuIpcOpen", "cuGraphicsMap"}) {
    if (name.rfind(family, 0) == 0) return true;
  }
  return false;
}

inline bool changesGraph(const std::string& name) {
  return name == "cuGraphNodeSetEnabled" || (name.rfind("cuGraphExec", 0) == 0 && name.find("NodeSet") != std::string::npos);
}

// By default the driver spins while it waits, and on a shared GPU most of the wait is for other processes' kernels.
// That would take a core, and pass for the program's own computing. By its first allocation a program has its context.
inline void sleepWhileWaiting(const CUpti_CallbackData& call) {
  static std::atomic<bool> isSet;
  if (isSet || call.callbackSite != CUPTI_API_EXIT || strncmp(call.functionName, "cuMemAlloc", strlen("cuMemAlloc")) != 0) return;
  isSet = true;
  askDriver("cuDevicePrimaryCtxSetFlags_v2", CUdevice(0), CU_CTX_SCHED_BLOCKING_SYNC);
}

inline void CUPTIAPI onCall(void*, CUpti_CallbackDomain, CUpti_CallbackId, const void* data) {
  Api api{*static_cast<const CUpti_CallbackData*>(data)};
  sleepWhileWaiting(api.data);
  if (driver::isAccountedFor()) return;
  std::string name = plainName(api.name);
  auto decoder = decoders().find(name);
  bool isKnown = decoder != decoders().end();
  if (api.data.callbackSite == CUPTI_API_ENTER) {
    if (isKnown && decoder->second.before) decoder->second.before(api);
  } else if (isKnown) {
    api.code() = decoder->second.after(api);
  } else if (changesGraph(name)) {
    forgetGraph(api);
  } else if (mayMoveData(name)) {
    driver::unfollowed(api.name);
  }
}

// CUPTI is loaded only here, so a playback does without it. Returns whether the driver is now being watched.
inline bool subscribe() {
  void* library = dlopen(WARPGRADE_CUPTI_LIBRARY, RTLD_NOW);
  if (!library) return false;
  auto subscribe = reinterpret_cast<decltype(&cuptiSubscribe)>(dlsym(library, "cuptiSubscribe"));
  auto enable = reinterpret_cast<decltype(&cuptiEnableDomain)>(dlsym(library, "cuptiEnableDomain"));
  CUpti_SubscriberHandle subscriber;
  if (subscribe(&subscriber, onCall, nullptr) != CUPTI_SUCCESS || enable(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API) != CUPTI_SUCCESS) return false;
  Recorder::get().device = &device();
  return true;
}

}  // namespace warpgrade::cupti
