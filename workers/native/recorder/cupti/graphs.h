// Records the launch of a graph as its nodes' work, one after another in an order that its edges allow.
#pragma once
#include "boxes.h"

// The versioned name that goes with the headers' structs.
#define WARPGRADE_NAME(name) WARPGRADE_QUOTE(name)

namespace warpgrade::cupti {

class Graph {
 public:
  // An executable graph keeps the parameters that its nodes had when it was made, so they are read then.
  explicit Graph(CUgraph graph) { add(graph); }

  // Work up to the first result for the host is recorded before it runs, while the host's input is as the graph finds it.
  cudaError_t recordBefore(const char* call, cudaStream_t stream) const { return record(call, stream, 0, firstResult); }
  cudaError_t recordAfter(const char* call, cudaStream_t stream) const { return record(call, stream, firstResult, steps.size()); }

 private:
  using Step = std::function<cudaError_t(const char* call, cudaStream_t)>;
  std::vector<Step> steps;
  size_t firstResult = SIZE_MAX;

  cudaError_t record(const char* call, cudaStream_t stream, size_t from, size_t to) const {
    cudaError_t code = cudaSuccess;
    for (size_t i = from; i < std::min(to, steps.size()); i++) code = steps[i](call, stream) ?: code;
    return code;
  }

  void add(CUgraph graph) {
    size_t count = 0;
    askDriver("cuGraphGetNodes", graph, static_cast<CUgraphNode*>(nullptr), &count);
    std::vector<CUgraphNode> nodes(count);
    askDriver("cuGraphGetNodes", graph, nodes.data(), &count);
    std::set<CUgraphNode> added;
    for (CUgraphNode node : nodes) addAfterItsDependencies(node, added);
  }

  void addAfterItsDependencies(CUgraphNode node, std::set<CUgraphNode>& added) {
    if (!added.insert(node).second) return;
    size_t count = 0;
    askDriver("cuGraphNodeGetDependencies", node, static_cast<CUgraphNode*>(nullptr), &count);
    std::vector<CUgraphNode> dependencies(count);
    if (count > 0 && askDriver("cuGraphNodeGetDependencies", node, dependencies.data(), &count) != CUDA_SUCCESS) return addUnfollowed();
    for (CUgraphNode dependency : dependencies) addAfterItsDependencies(dependency, added);

    CUgraphNodeType type = CU_GRAPH_NODE_TYPE_HOST;
    askDriver("cuGraphNodeGetType", node, &type);
    if (type == CU_GRAPH_NODE_TYPE_KERNEL) addLaunch(node);
    else if (type == CU_GRAPH_NODE_TYPE_MEMCPY) addCopy(node);
    else if (type == CU_GRAPH_NODE_TYPE_MEMSET) addFill(node);
    else if (type == CU_GRAPH_NODE_TYPE_GRAPH) addChild(node);
    else if (type != CU_GRAPH_NODE_TYPE_EMPTY) addUnfollowed();
  }

  void addLaunch(CUgraphNode node) {
    CUDA_KERNEL_NODE_PARAMS p{};
    if (askDriver(WARPGRADE_NAME(cuGraphKernelNodeGetParams), node, &p) != CUDA_SUCCESS) return addUnfollowed();
    std::string kernel = nameOfKernel(p.func);
    auto parameters = packedArguments(p.func, kernel, p.kernelParams, p.extra);
    if (kernel.empty() || !parameters) return addUnfollowed();
    dim3 grid(p.gridDimX, p.gridDimY, p.gridDimZ), block(p.blockDimX, p.blockDimY, p.blockDimZ);
    driver::Launch launch{kernel, grid, block, p.sharedMemBytes, nullptr, false, *parameters};
    steps.push_back([launch](const char* name, cudaStream_t stream) {
      Call call = driver::callAt(name, "launch");
      return LaunchRecord(launch).finish(call.on(stream));
    });
  }

  void addCopy(CUgraphNode node) {
    CUDA_MEMCPY3D box{};
    if (askDriver("cuGraphMemcpyNodeGetParams", node, &box) != CUDA_SUCCESS) return addUnfollowed();
    Copy copy = Copy::ofVolume(box);
    Allocation* target = Recorder::get().find(copy.to.start);
    if (!target || target->hostVisible) firstResult = std::min(firstResult, steps.size());
    steps.push_back([copy](const char* call, cudaStream_t stream) { return copy.record(call, cudaSuccess, {stream, true}); });
  }

  void addFill(CUgraphNode node) {
    CUDA_MEMSET_NODE_PARAMS p{};
    if (askDriver("cuGraphMemsetNodeGetParams", node, &p) != CUDA_SUCCESS) return addUnfollowed();
    Fill fill{p.dst, p.pitch, p.value, p.elementSize, p.width, p.height};
    steps.push_back([fill](const char* call, cudaStream_t stream) { return fill.record(call, cudaSuccess, stream); });
  }

  void addChild(CUgraphNode node) {
    CUgraph child;
    if (askDriver("cuGraphChildGraphNodeGetGraph", node, &child) == CUDA_SUCCESS) add(child);
    else addUnfollowed();
  }

  void addUnfollowed() {
    steps.push_back([](const char* call, cudaStream_t) { return driver::unfollowed(call), cudaSuccess; });
  }
};

}  // namespace warpgrade::cupti
