#include <malloc.h>
#include <sys/resource.h>

#include <csignal>

#include "cli/setup.h"
#include "policies/values/error.h"
#include "server/runtime/log.h"

namespace stateguard {
namespace {

void TuneProcess() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
#ifdef __GLIBC__
  // glibc sizes its arenas by the node's cores and keeps large freed blocks, neither of which a pod can afford.
  // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started.
  mallopt(M_ARENA_MAX, 4);
  mallopt(M_MXFAST, 0);  // Merging glibc's fast bins again costs more than they save.
  mallopt(M_MMAP_THRESHOLD, 1 << 19);
  mallopt(M_TRIM_THRESHOLD, 1 << 21);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

// Call this before any thread starts, so that only sigwait receives the signals.
sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

int Run(ServeCommand command) {
  ServerOptions& options = command.server;
  if (options.certificates.secret.empty() && options.certificates.certificate_file.empty()) {
    throw InputError("give --tls-cert and --tls-key, which `stateguard certs` can make, or --cert-secret");
  }
  options.cluster = command.kubeconfig.empty() ? InClusterAccess() : ReadKubeconfig({command.kubeconfig}, "");
  TuneProcess();
  const sigset_t signals = BlockStopSignals();
  StartLog();
  {
    WebhookServer server(options);
#ifdef __GLIBC__
    malloc_trim(0);  // This gives back the memory that loading the packs has freed.
#endif
    if (!options.cluster) LogInfo("no cluster is configured, so checks that need a lookup are skipped");
    LogInfo("listening",
            {{"port", server.port()}, {"metricsPort", server.metrics_port()}, {"version", STATEGUARD_VERSION}});
    int received = 0;
    sigwait(&signals, &received);
    server.Drain();
    // Endpoints take a moment to drop a pod. Ctrl-C, or a second signal, does not wait.
    const timespec drain{received == SIGTERM ? command.drain_seconds : 0, 0};
    LogInfo("draining", {{"seconds", drain.tv_sec}});
    sigtimedwait(&signals, nullptr, &drain);
  }
  LogInfo("stopped");
  if (!FinishLog()) std::_Exit(kExitOk);
  return kExitOk;
}

}  // namespace stateguard
