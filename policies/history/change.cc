#include "policies/history/change.h"

#include <span>

#include "policies/document/document.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

// There is no status subresource, so that one write records a change with its first outcome.
constexpr std::string_view kDefinition = R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: changes.stateguard.dev
  annotations: {helm.sh/resource-policy: keep, argocd.argoproj.io/sync-options: Delete=false}
spec:
  group: stateguard.dev
  scope: Namespaced
  names: {kind: Change, listKind: ChangeList, plural: changes, singular: change}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Kind, type: string, jsonPath: .spec.object.kind}
        - {name: Object, type: string, jsonPath: .spec.object.name}
        - {name: Operation, type: string, jsonPath: .spec.operation}
        - {name: User, type: string, jsonPath: .spec.user}
        - {name: Verdict, type: string, jsonPath: .spec.verdict}
        - {name: Outcome, type: string, jsonPath: .status.outcome}
        - {name: Age, type: date, jsonPath: .spec.time}
      schema:
        openAPIV3Schema:
          type: object
          description: One request to a stateful object, and what came of it. Only stateguard writes it.
          properties:
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                object: {type: object, x-kubernetes-preserve-unknown-fields: true, description: What was changed.}
                operation: {type: string, description: "CREATE, UPDATE or DELETE."}
                user: {type: string, description: Who sent the request.}
                time: {type: string, format: date-time, description: When it was last sent.}
                count: {type: integer, description: How often it was sent.}
                fields:
                  type: array
                  description: The changed paths, with their values where a message may show them.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
                verdict: {type: string, description: "stateguard's answer: allow, warn or deny."}
                enforce: {type: string, description: What the mode enforce would have answered.}
                findings:
                  type: array
                  description: What the policies reported.
                  items: {type: object, x-kubernetes-preserve-unknown-fields: true}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                outcome: {type: string, description: "Following, Healthy, Ignored, Stuck, Down, NotApplied or Unknown."}
                message: {type: string, description: The evidence for the outcome.}
)";

std::string AdviceToRevert(const Json& change) {
  const Json& spec = At(change, "spec");
  const auto kind = Text(At(spec, "object", "kind"));
  if (At(spec, "operation") == "CREATE") return "Correct the manifest, and apply it again.";
  if (At(spec, "operation") == "DELETE") return "Its finalizers show which controller has not let it go.";
  if (At(spec, "byOperator") == true) return "Nobody edited it, so look for an upgrade of its operator.";
  const auto& fields = Items(At(spec, "fields"));
  const auto is_of_template = [](const Json& field) { return Text(At(field, "path")).starts_with("spec.template."); };
  if (IsCustomGroup(ApiGroupOf(At(spec, "object"))) || fields.empty() || !std::ranges::all_of(fields, is_of_template))
    return "To go back, apply the earlier manifest.";
  const std::string target = Concat(Lower(kind), "/", Text(At(spec, "object", "name")));
  return Concat("To go back, apply the earlier manifest, or run ",
                AsCode(Kubectl(NamespaceOf(change), {"rollout", "undo", target})),
                kind == "StatefulSet" ? ". Then delete the broken pod." : ".");
}

}  // namespace

const ResourceType& ChangeType() {
  static const ResourceType kType{"stateguard.dev", "v1alpha1", "Change", "changes", true};
  return kType;
}

Json ChangeDefinition() { return ReadDocuments(kDefinition, "the CRD of Change").front().value; }

std::string ObjectKeyOf(const Json& reference) {
  return Digest(Concat(ApiGroupOf(reference), "/", Text(At(reference, "kind")), "/", Text(At(reference, "name"))));
}

Outcome OutcomeOf(const Json& change) {
  const auto* found = std::ranges::find(kOutcomeNames, Text(At(change, "status", "outcome")));
  return found == kOutcomeNames.end() ? Outcome::kUnknown : static_cast<Outcome>(found - kOutcomeNames.begin());
}

Time TimeOfChange(const Json& change) { return ParseTime(Text(At(change, "spec", "time"))).value_or(Time()); }

bool IsLater(const Json& change, const Json& other) {
  const auto order = [](const Json& one) {
    return std::pair(TimeOfChange(one), Integer(At(one, "spec", "microsecond")));
  };
  return order(change) > order(other);
}

std::string DescribeFields(const Json& change, size_t most) {
  const auto& fields = Items(At(change, "spec", "fields"));
  std::vector<std::string> parts;
  for (const Json& field : std::span(fields).first(std::min(fields.size(), most))) {
    const auto side = [&](const char* key) { return field.contains(key) ? Text(field[key]) : "(none)"; };
    const bool has_values = field.contains("old") || field.contains("new");
    parts.push_back(Concat(Text(At(field, "path")), has_values ? Concat(": ", side("old"), " -> ", side("new")) : ""));
  }
  const size_t more = fields.size() - parts.size() + static_cast<size_t>(AsCount(At(change, "spec", "moreFields")));
  return Printable(Concat(Join(parts, ", "), more > 0 ? Concat(" and ", std::to_string(more), " more") : ""));
}

std::string DescribeFailure(const Json& change) {
  constexpr size_t kMaxEventBytes = 1024;
  constexpr size_t kMaxFieldBytes = 300;
  const Json& spec = At(change, "spec");
  const std::string fields = OneLine(DescribeFields(change, 2), kMaxFieldBytes);
  return OneLineOfAdvice(
      Concat(NameOf(OutcomeOf(change)), " after the ", Lower(Text(At(spec, "operation"))), " by ",
             Text(At(spec, "user")), " at ", Text(At(spec, "time")), fields.empty() ? "" : Concat(" (", fields, ")"),
             ". ", Text(At(change, "status", "message")), " ", AdviceToRevert(change)),
      kMaxEventBytes);
}

}  // namespace stateguard
