#include "policies/history/follow_up.h"

#include "policies/history/record.h"
#include "policies/history/troubles.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

using std::chrono::minutes;

constexpr const char* kLongAgo = "2029-01-01T00:00:00Z";

// An Acme, for which there is no pack, with a StatefulSet of one ready pod and its PVC.
class FollowUpTest : public testing::Test {
 protected:
  FollowUpTest() {
    for (const Json& each : {acme_, set_, pod_, claim_}) cluster_.Add(each);
  }

  void EditAcme(std::string_view path, Json value) {
    Edit edit = EditBetween(acme_, With(acme_, path, std::move(value)));
    edit.time = now_;
    change_ = ChangeFor(edit, {{"verdict", "allow"}, {"findings", Json::array()}}, 0);
    change_["metadata"]["namespace"] = "shop";
    change_["status"] = FirstStatusOf(catalog_, storage(), change_, acme_);
    acme_ = edit.new_object;
    cluster_.Add(acme_);
  }

  // Looks once a minute, as the server does, and returns the last outcome with its message.
  std::string After(minutes time, bool is_overtaken = false) {
    for (const Time end = now_ + time; now_ < end && !is_final_;) {
      now_ += minutes(1);
      const FollowUp next = FollowUpOn(catalog_, storage(), change_, is_overtaken);
      change_["status"] = next.status;
      is_final_ = next.is_final;
    }
    return Concat(NameOf(OutcomeOf(change_)), ". ", Text(At(change_, "status", "message")));
  }

  void SetPod(std::string_view status) { cluster_.Add(With(pod_, "status", Yaml(status))); }
  Storage storage() { return {&cluster_, &catalog_.storage_facts(), now_}; }

  static constexpr const char* kCrashing =
      "{phase: Running, containerStatuses: [{name: db, restartCount: 4, state: {waiting: {reason: "
      "CrashLoopBackOff}}}]}";

  Catalog catalog_ = CatalogWith("genericResources: [{group: db.example.com, kind: Acme, resource: acmes}]");
  ObjectStore cluster_;
  Time now_ = Must(ParseTime("2030-01-01T00:00:00Z"));
  Json change_;
  bool is_final_ = false;
  Json acme_ = With(AcmeObject("{replicas: 1, image: 'db:1', storage: {size: 10Gi, storageClass: fast}, "
                               "resources: {limits: {memory: 1Gi}}, config: {mode: safe}}"),
                    "metadata.uid", "acme");
  Json set_ = Yaml(R"(
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {name: a, namespace: shop, uid: set, generation: 1,
   ownerReferences: [{apiVersion: db.example.com/v1, kind: Acme, name: a, uid: acme, controller: true}]}
spec:
  replicas: 1
  selector: {matchLabels: {acme: a}}
  template: {spec: {containers: [{name: db, image: "db:1", resources: {limits: {memory: 1Gi}}}]}}
  volumeClaimTemplates: [{metadata: {name: data}}]
status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, updatedReplicas: 1})");
  Json pod_ = With(Yaml(R"(
apiVersion: v1
kind: Pod
metadata:
  {name: a-0, namespace: shop, uid: pod, labels: {acme: a},
   ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: a, uid: set, controller: true}]}
spec: {nodeName: one, volumes: [{name: data, persistentVolumeClaim: {claimName: data-a-0}}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}]})"),
                   "metadata.creationTimestamp", kLongAgo);
  Json claim_ = Yaml(R"(
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-a-0, namespace: shop, labels: {acme: a}}
spec: {storageClassName: fast, volumeName: disk, resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}})");
};

TEST_F(FollowUpTest, ASizeThatDoesNotArriveIsIgnoredUntilItDoes) {
  EditAcme("spec.storage.size", "20Gi");
  EXPECT_EQ(After(minutes(2)), "Following. ");
  EXPECT_EQ(After(minutes(1)), "Ignored. spec.storage.size is 20Gi, but PVC data-a-0 still has 10Gi.");
  claim_ = With(claim_, "spec.resources.requests.storage", "20Gi");
  cluster_.Add(With(claim_, "status.capacity.storage", "20Gi"));
  EXPECT_EQ(After(minutes(5)), "Healthy. It has recovered. 1 of 1 pods are ready.");
  EXPECT_EQ(At(change_, "status", "failed", "outcome"), "Ignored");
}

TEST_F(FollowUpTest, AResizeThatStallsIsStuck) {
  EditAcme("spec.storage.size", "20Gi");
  cluster_.Add(With(claim_, "spec.resources.requests.storage", "20Gi"));
  EXPECT_EQ(After(minutes(9)), "Following. ");
  EXPECT_EQ(After(minutes(2)), "Stuck. PVC data-a-0 asks for 20Gi and stays at 10Gi.");
}

TEST_F(FollowUpTest, EachDimensionCanBeIgnored) {
  const Json original = acme_;
  const std::vector<std::pair<const char*, Json>> edits = {{"spec.replicas", 3},
                                                           {"spec.image", "db:2"},
                                                           {"spec.storage.storageClass", "slow"},
                                                           {"spec.resources.limits.memory", "2Gi"}};
  for (const auto& [path, value] : edits) {
    acme_ = original;
    EditAcme(path, value);
    EXPECT_TRUE(Mentions(After(minutes(10)), Concat("Ignored. ", path, " is ", ScalarText(value))));
  }
}

TEST_F(FollowUpTest, AnEditThatShowsNowhereIsHealthy) {
  EditAcme("spec.config.mode", "fast");
  EXPECT_EQ(After(minutes(3)), "Healthy. 1 of 1 pods are ready.");
  EXPECT_EQ(At(change_, "spec", "fields"), Yaml("[{path: spec.config.mode}]"));
}

TEST_F(FollowUpTest, APoolThatGetsNoPodsIsIgnored) {
  const Json pool = Yaml("{replicas: 2, storage: {size: 5Gi}}");
  EditAcme("spec.cold", pool);
  EXPECT_EQ(After(minutes(3)), "Ignored. spec.cold is new, but has no pods.");
}

TEST_F(FollowUpTest, APoolThatOnlySpellsOutWhatRunsIsHealthy) {
  cluster_.Add(With(With(set_, "metadata.name", "a-cold"), "metadata.uid", "cold"));
  cluster_.Add(With(With(pod_, "metadata.name", "a-cold-0"), "metadata.ownerReferences[0]",
                    Yaml("{apiVersion: apps/v1, kind: StatefulSet, name: a-cold, uid: cold, controller: true}")));
  EditAcme("spec.cold", Yaml("{replicas: 1, storage: {size: 10Gi}}"));
  EXPECT_TRUE(Mentions(After(minutes(3)), "Healthy"));
  is_final_ = false;
  EditAcme("spec.cold", nullptr);
  EXPECT_EQ(After(minutes(10)), "Ignored. spec.cold is removed, but StatefulSet a-cold still has its pods.");
}

TEST_F(FollowUpTest, AnOperatorNeedRestartPodsOnlyForTheirImageOrResources) {
  set_["spec"]["updateStrategy"] = {{"type", "OnDelete"}};
  set_["status"]["updatedReplicas"] = 0;
  cluster_.Add(With(set_, "spec.template.spec.containers[0].image", "db:2"));
  EditAcme("spec.image", "db:2");
  EXPECT_EQ(After(minutes(30)), "Stuck. The rollout of StatefulSet a has stopped.");
  EditAcme("spec.config.mode", "fast");
  EXPECT_TRUE(Mentions(After(minutes(30)), "Healthy"));
}

TEST_F(FollowUpTest, AnOperatorThatGivesUpIsStuck) {
  EditAcme("spec.config.mode", "fast");
  cluster_.Add(Yaml(R"({apiVersion: v1, kind: Event, metadata: {name: e, namespace: shop}, involvedObject: {uid: acme},
    type: Error, message: "Handler 'update' failed permanently: no", firstTimestamp: "2030-01-01T00:00:01Z"})"));
  EXPECT_TRUE(Mentions(After(minutes(3)), "Stuck. The operator has given up on the edit"));
}

TEST_F(FollowUpTest, APausedResourceIgnoresNothing) {
  acme_["spec"]["paused"] = true;
  EditAcme("spec.storage.size", "20Gi");
  EXPECT_TRUE(Mentions(After(minutes(30)), "Healthy"));
}

TEST_F(FollowUpTest, APodThatWasReadyAndCrashesIsDown) {
  EditAcme("spec.config.mode", "fast");
  SetPod(kCrashing);
  EXPECT_EQ(After(minutes(1)), "Down. Container db of pod a-0 crashes; see `kubectl -n shop logs a-0 -c db`.");
}

TEST_F(FollowUpTest, APodThatCrashedBeforeIsNotTheEditsFault) {
  SetPod(kCrashing);
  EditAcme("spec.config.mode", "fast");
  EXPECT_EQ(After(minutes(40)), "Healthy. 0 of 1 pods are ready, and no more were before the change.");
}

TEST_F(FollowUpTest, ARolloutThatMakesProgressGetsMoreTime) {
  EditAcme("spec.config.mode", "fast");
  for (int step = 0; step < 6; ++step) {
    pod_["metadata"]["uid"] = std::to_string(step);
    SetPod("{phase: Running, containerStatuses: [{name: db, state: {running: {}}}]}");
    EXPECT_EQ(After(minutes(20)), "Following. ");
  }
  EXPECT_EQ(After(minutes(11)), "Stuck. Pod a-0 runs, and does not turn ready.");
}

TEST_F(FollowUpTest, APodWhosePvIsTiedToALostNodeIsStuck) {
  EditAcme("spec.config.mode", "fast");
  cluster_.Add(Yaml(R"(
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [old]}]}]})"));
  pod_["spec"].erase("nodeName");
  SetPod("{phase: Pending}");
  EXPECT_EQ(After(minutes(2)),
            "Stuck. Pod a-0 stays Pending: PV disk of its PVC data-a-0 is tied to node old, which is gone.");
}

TEST_F(FollowUpTest, AnOperatorsWriteThatNeverArrivesWasRefused) {
  for (const bool arrives : {false, true}) {
    EditAcme("spec.config.mode", arrives ? "fast" : "slow");
    const Json sent = With(set_, "spec.template.spec.containers[0].args", Yaml("[--fast]"));
    change_["status"]["attempt"] = AttemptOf(EditBetween(set_, sent), Json::object());
    if (arrives) cluster_.Add(With(With(sent, "metadata.generation", 2), "status.observedGeneration", 2));
    EXPECT_TRUE(Mentions(After(minutes(11)), arrives ? "Healthy" : "Stuck. Kubernetes refuses the operator's update"));
  }
}

TEST_F(FollowUpTest, PodsThatLoseTheirStatefulSetAreStuck) {
  EditAcme("spec.config.mode", "fast");
  pod_["metadata"].erase("ownerReferences");
  pod_["metadata"]["labels"]["statefulset.kubernetes.io/pod-name"] = "a-0";
  cluster_.Add(pod_);
  EXPECT_TRUE(Mentions(After(minutes(3)), "Stuck. Pod a-0 has lost its StatefulSet"));
}

TEST_F(FollowUpTest, AnOperatorsErrorCountsOnlyIfItIsNewAndItsMessageIsNotRepeated) {
  const Json failed = Yaml("{conditions: [{type: Ready, status: 'False', reason: ReconcileError, message: hunter2}]}");
  EditAcme("spec.config.mode", "fast");
  acme_["status"] = failed;
  cluster_.Add(acme_);
  EXPECT_TRUE(Mentions(After(minutes(4)), "Stuck. The operator reports the condition Ready=False (ReconcileError)"));
  EXPECT_FALSE(Mentions(Dump(change_), "hunter2"));
  EditAcme("spec.config.mode", "slow");
  EXPECT_TRUE(Mentions(After(minutes(30)), "Healthy"));
}

TEST_F(FollowUpTest, ATrueConditionIsAFailureOnlyIfItsTypeMeansOne) {
  const auto is_failure = [&](const char* type) {
    const Json status = {{"conditions", Json::array({{{"type", type}, {"status", "True"}}})}};
    return !TroublesInStatus(catalog_, With(acme_, "status", status)).empty();
  };
  for (const char* type : {"FailureDomainsReady", "FailureDetectorHealthy", "ErrorBudgetAvailable", "NotBlocked"})
    EXPECT_FALSE(is_failure(type)) << type;
  for (const char* type : {"Failed", "ReconcileError", "ReplicaFailure", "InvalidSpec", "SpecInvalid", "Stalled"})
    EXPECT_TRUE(is_failure(type)) << type;
}

TEST_F(FollowUpTest, WhatGoesWrongAfterALaterChangeIsThatOnes) {
  EditAcme("spec.config.mode", "fast");
  SetPod(kCrashing);
  EXPECT_EQ(After(minutes(5), true), "Unknown. A later change overtook it.");
}

TEST_F(FollowUpTest, NothingIsBlamedWhileSomethingCannotBeRead) {
  EditAcme("spec.storage.size", "20Gi");
  cluster_.Withhold(PodType(), {.status = Reading::Status::kUnavailable, .error = "forbidden"});
  EXPECT_EQ(After(minutes(30)), "Following. ");
  EXPECT_TRUE(Mentions(After(minutes(1)), "could not be read: forbidden"));
  EXPECT_EQ(OutcomeOf(change_), Outcome::kUnknown);
}

TEST_F(FollowUpTest, OnlyValuesThatShowInWhatRunsAreRecorded) {
  const auto spec_with = [](std::string_view word) {
    return Yaml(Concat("{env: [{name: IMAGE, value: ", word, "}], args: [", word, "], password: ", word,
                       ", url: 'postgres://u:", word, "@db', settings: {image: ", word,
                       "}, login: {version: key=", word, "}, token: ", word, "}"));
  };
  acme_["spec"] = spec_with("hunter1");
  EditAcme("spec", spec_with("hunter2"));
  EXPECT_EQ(Items(At(change_, "spec", "fields")).size(), 7);
  EXPECT_FALSE(Mentions(Dump(change_), "hunter"));
}

}  // namespace
}  // namespace stateguard
