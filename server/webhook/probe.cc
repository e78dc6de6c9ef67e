#include "server/webhook/probe.h"

#include "policies/values/text.h"

namespace stateguard {
namespace {

constexpr std::string_view kAnswerStart = "stateguard probe ";

}  // namespace

Json ProbeObject() {
  const Json labels = {{kProbeLabel, "true"}};
  const Json pod = {{"metadata", {{"labels", labels}}},
                    {"spec", {{"containers", Json::array({{{"name", "none"}, {"image", "none:0"}}})}}}};
  return {
      {"apiVersion", "apps/v1"},
      {"kind", "StatefulSet"},
      {"metadata", {{"name", "stateguard-probe"}, {"labels", labels}}},
      {"spec", {{"replicas", 0}, {"serviceName", "none"}, {"selector", {{"matchLabels", labels}}}, {"template", pod}}}};
}

bool IsProbe(const Edit& edit) { return edit.dry_run && Label(edit.new_object, kProbeLabel) == "true"; }

std::string AnswerToProbe(std::string_view phase, const Settings& settings, Time certificate_expiry,
                          std::string_view callers, std::vector<std::string> problems) {
  // The API server cuts all warnings short once they pass 4,096 characters together, and there are two phases.
  problems.resize(std::min<size_t>(problems.size(), 3));
  for (std::string& problem : problems) problem = OneLine(problem, 280);
  const Json answer = {{"version", STATEGUARD_VERSION},
                       {"defaultMode", NameOf(settings.default_mode)},
                       {"holdRestarts", settings.hold_restarts},
                       {"trash", settings.trash ? Json(FormatSpan(settings.trash->keep_for)) : Json()},
                       {"trashSeconds", settings.trash ? settings.trash->keep_for.count() : 0},
                       {"certificateExpires", FormatTime(certificate_expiry)},
                       {"callers", callers},
                       {"problems", problems}};
  return Concat(kAnswerStart, Dump({{phase, answer}}));
}

Json ReadProbeAnswers(const std::vector<std::string>& warnings) {
  Json answers = Json::object();
  for (const std::string& warning : warnings) {
    if (warning.starts_with(kAnswerStart))
      answers.update(Json(Members(ParseJson(warning.substr(kAnswerStart.size())).value_or(Json()))));
  }
  return answers;
}

std::chrono::seconds AskForKeepFor(Cluster& cluster, const Json& kept_volume) {
  const ApiReply reply = cluster.Write({.method = "PATCH",
                                        .type = VolumeType(),
                                        .name = std::string(NameOf(kept_volume)),
                                        .body = {{"metadata", {{"labels", {{kProbeLabel, "true"}}}}}},
                                        .manager = kTrashManager,
                                        .dry_run = true},
                                       Clock::now() + std::chrono::minutes(1));
  // A user who may only read falls back on the time in the PV's annotation. A transient failure is an error, because it
  // might hide a longer `keepFor`.
  if (!reply.ok() && (reply.status / 100 != 4 || reply.status == 429))
    throw std::runtime_error(Concat("cannot ask stateguard how long the trash keeps PVs: ", reply.error));
  return std::chrono::seconds(Integer(At(ReadProbeAnswers(reply.warnings), "mutate", "trashSeconds")).value_or(0));
}

}  // namespace stateguard
