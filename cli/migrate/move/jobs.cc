#include "cli/migrate/move/jobs.h"

#include <thread>

#include "policies/model/marks.h"
#include "policies/storage/claims.h"
#include "policies/storage/trash_notes.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

const ResourceType& JobType() {
  static const ResourceType kType{"batch", "v1", "Job", "jobs", true};
  return kType;
}

std::vector<Json> PodsOfJob(const PlanClient& client, std::string_view name) {
  return client.ListLabelled(PodType(), kMigrationMark, name);
}

const Json& StateOfContainer(const Json& pod) {
  const auto& statuses = Items(At(pod, "status", "containerStatuses"));
  const auto found = std::ranges::find(statuses, "rsync", [](const Json& each) { return Text(At(each, "name")); });
  return found == statuses.end() ? Null() : At(*found, "state");
}

std::string WhyNotRunning(const Json& pod) {
  if (pod.is_null()) return "it has no pod";
  if (const auto reason = Text(At(StateOfContainer(pod), "waiting", "reason")); !reason.empty())
    return std::string(reason);
  for (const Json& condition : Items(At(pod, "status", "conditions"))) {
    if (At(condition, "status") == "False" && At(condition, "message").is_string())
      return std::string(Text(At(condition, "message")));
  }
  return "its pod is Pending";
}

// Returns the result once the Job's pod has ended.
std::optional<JobResult> ResultOfJob(const PlanClient& client, std::string_view name, const Json& pod,
                                     bool is_overdue) {
  const Json& state = StateOfContainer(pod);
  if (const auto code = Integer(At(state, "terminated", "exitCode")); code && !IsTerminating(pod)) {
    const ApiReply log = LogOf(client, pod);
    if (!log.ok()) throw RollbackNeeded(Concat("the log of Job ", name, " cannot be read: ", log.error));
    return JobResult{*code, std::string(Text(log.body))};
  }
  const Json job = pod.is_null() ? client.Get(JobType(), name) : Json();
  if (IsTerminating(pod) || PhaseOf(pod) == "Failed" ||
      (pod.is_null() && (job.is_null() || !TrueCondition(job, "Failed").is_null())))
    throw RollbackNeeded(Concat("the pod of Job ", name, " was deleted or evicted"));
  const bool is_hopeless = Contains(std::array{"ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError"},
                                    Text(At(state, "waiting", "reason")));
  if (is_hopeless || (is_overdue && PhaseOf(pod) != "Running"))
    throw RollbackNeeded(Concat("Job ", name, " does not start: ", WhyNotRunning(pod)));
  return std::nullopt;
}

}  // namespace

ApiReply LogOf(const PlanClient& client, const Json& pod) {
  return client.Call({.path = Concat("/api/v1/namespaces/", UrlEncoded(NamespaceOf(pod)), "/pods/",
                                     UrlEncoded(NameOf(pod)), "/log?container=rsync&tailLines=20&limitBytes=1000000"),
                      .accept = std::string(kAnyText)});
}

void DeleteJob(const PlanClient& client, std::string_view name) {
  client.Await(Concat("Job ", name, " to go"), [&] {
    const Json job = client.Get(JobType(), name);
    client.Delete(JobType(), job);
    const std::vector<Json> pods = PodsOfJob(client, name);
    for (const Json& pod : pods) client.Delete(PodType(), pod);
    return job.is_null() && pods.empty();
  });
}

std::string WhyJobIsRefused(const PlanClient& client, const Json& job) {
  Json pod = At(job, "spec", "template");
  pod["metadata"]["generateName"] = Concat(NameOf(job), "-");
  // Pod Security refuses only the pod. The quota is still taken by the workload, so it says nothing yet.
  for (const ApiWrite& request : {CreationOf(JobType(), job), CreationOf(PodType(), pod)}) {
    const ApiReply reply = client.Send(AsDryRun(request));
    if (reply.ok() || reply.status == 409 || MatchesGlob("*exceeded quota*", reply.error)) continue;
    if (reply.status / 100 != 4) request.Fail(reply);
    return reply.error;
  }
  return "";
}

std::vector<JobResult> RunJobs(const PlanClient& client, const std::vector<Json>& jobs, const JobWatcher& watcher) {
  for (const Json& job : jobs) {
    DeleteJob(client, NameOf(job));
    client.Write(CreationOf(JobType(), job));
  }
  const Deadline deadline = Clock::now() + client.target().timeout;
  std::map<size_t, JobResult> ended;
  for (std::chrono::milliseconds pause(20); ended.size() < jobs.size();
       pause = std::min<std::chrono::milliseconds>(pause * 3 / 2, std::chrono::seconds(1))) {
    std::this_thread::sleep_for(pause);
    std::vector<Json> pods(jobs.size());
    for (size_t i = 0; i < jobs.size(); ++i) {
      if (ended.contains(i)) continue;
      if (std::vector<Json> found = PodsOfJob(client, NameOf(jobs[i])); !found.empty())
        pods[i] = std::move(found.front());
      if (auto result = ResultOfJob(client, NameOf(jobs[i]), pods[i], Clock::now() > deadline))
        ended[i] = std::move(*result);
    }
    watcher(pods);
  }
  std::vector<JobResult> results;
  for (auto& [index, result] : ended) {
    DeleteJob(client, NameOf(jobs[index]));
    results.push_back(std::move(result));
  }
  return results;
}

}  // namespace stateguard
