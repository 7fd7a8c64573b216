#include "backends/cuda/session.h"

static bool begin(Session *session, GError **error) {
    return CUDA(error, cudaStreamBeginCapture, session->streams[0], cudaStreamCaptureModeRelaxed);
}

static Graph *end(Session *session, GError **error) {
    cudaGraph_t recorded = NULL;
    cudaGraphExec_t ready = NULL;
    if (!CUDA(error, cudaStreamEndCapture, session->streams[0], &recorded))
        return NULL;
    CUDA(error, cudaGraphInstantiateWithFlags, &ready, recorded, 0);
    cudaGraphDestroy(recorded);
    return (Graph *)ready;
}

static bool launch(Session *session, Graph *graph, GError **error) {
    return CUDA(error, cudaGraphLaunch, (cudaGraphExec_t)graph, session->streams[0]);
}

static void destroy(Graph *graph) {
    cudaGraphExecDestroy((cudaGraphExec_t)graph);
}

const Graphs cuda_graphs = {begin, end, launch, destroy};
