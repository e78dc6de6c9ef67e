#include "server/webhook/review_writer.h"

#include "certs/openssl.h"
#include "policies/admit/message.h"
#include "policies/document/json_writer.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

std::string AuditAnnotationsOf(const Decision& decision) {
  ObjectWriter annotations;
  annotations.Add("verdict", NameOf(decision.verdict))
      .Add("enforce", NameOf(decision.Enforced()))
      .Add("mode", NameOf(decision.mode));
  annotations.Add("policies", Join(PoliciesOf(decision), ",")).Add("findings", Join(Headlines(decision), "; "));
  if (!decision.override_reason.empty()) annotations.Add("override-reason", decision.override_reason);
  return annotations.Finish();
}

// The code is never 422 or 409, because on those `kubectl apply --force` deletes the object and creates it again.
std::string StatusOfDenial(const Decision& decision) {
  return ObjectWriter()
      .AddWritten("code", "403")
      .Add("reason", "Forbidden")
      .Add("message", DenialMessage(decision))
      .Finish();
}

}  // namespace

std::string WriteReview(const Review& review, const Decision& decision) {
  const bool allowed = decision.verdict != Verdict::kDeny;
  ObjectWriter response;
  response.Add("uid", review.uid).AddWritten("allowed", allowed ? "true" : "false");
  if (!allowed) response.AddWritten("status", StatusOfDenial(decision));
  if (const auto warnings = Warnings(decision); !warnings.empty()) response.AddWritten("warnings", Dump(warnings));
  if (!decision.rulings.empty()) response.AddWritten("auditAnnotations", AuditAnnotationsOf(decision));
  if (allowed && !decision.patched.is_null()) {
    // Both objects are projections. Those keep lists whole, so the patch's paths are valid in the real object.
    response.Add("patch", ToBase64(Dump(Json::diff(review.edit.new_object, decision.patched))))
        .Add("patchType", "JSONPatch");
  }
  return Concat(R"({"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","response":)", response.Finish(), "}");
}

}  // namespace stateguard
