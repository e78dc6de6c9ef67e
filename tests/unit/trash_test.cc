#include "policies/storage/disk_index.h"
#include "policies/storage/trash_rules.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

// A PVC, its volume and the trash's settings, to be varied.
class Trash : public testing::Test {
 protected:
  static Time Hour(int64_t hours) { return Must(ParseTime("2030-01-01T00:00:00Z")) + std::chrono::hours(hours); }

  [[nodiscard]] bool Keeps() const {
    ObjectStore cluster;
    cluster.Add(ns);
    const StorageFacts facts{.trash = settings};
    return TrashKeeps({&cluster, &facts, Hour(0)}, "shop", claim, volume);
  }
  void Mark() {
    TrashNotes notes = TrashNotes::For(claim, volume, ns);
    notes.deleted = Hour(0);
    notes.keep_for = settings.keep_for;
    volume.merge_patch(KeepingPatch(volume, notes));
  }
  void Release(int64_t hour) {
    volume["status"] = {{"phase", "Released"}, {"lastPhaseTransitionTime", FormatTime(Hour(hour))}};
  }
  [[nodiscard]] Expiry::Step StepAt(int64_t hour, const Reading& reading = {}) const {
    return ExpiryOfVolume(volume, reading, Hour(hour)).step;
  }

  Json claim =
      Yaml("{metadata: {name: data, namespace: shop, uid: u1}, spec: {volumeName: pv}, status: {phase: Bound}}");
  Json volume = Yaml(R"({metadata: {name: pv, resourceVersion: "7", creationTimestamp: "2029-12-31T22:00:00Z"},
      spec: {persistentVolumeReclaimPolicy: Delete, claimRef: {name: data, namespace: shop, uid: u1}}, status: {phase: Bound}})");
  Json ns = Yaml("{apiVersion: v1, kind: Namespace, metadata: {name: shop}}");
  TrashSettings settings{std::chrono::hours(72)};
};

TEST_F(Trash, LeavesAloneWhatIsNotWorthKeeping) {
  ASSERT_TRUE(Keeps());
  const std::vector<std::tuple<Json*, const char*, const char*>> changes = {
      {&volume, "spec.claimRef.uid", "u2"},
      {&volume, "spec.persistentVolumeReclaimPolicy", "Retain"},
      {&volume, "spec.csi.driver", "listeners.stackable.tech"},
      {&claim, "status.phase", "Pending"},
      {&claim, "metadata.ownerReferences", "[{kind: Pod, name: job}]"},
      {&claim, "metadata.ownerReferences", "[{apiVersion: velero.io/v2alpha1, kind: DataUpload}]"},
      {&claim, "metadata.labels", "{volsync.backube/cleanup: x}"},
      {&claim, "metadata.labels", "{stateguard.dev/trash: 'false'}"},
      {&ns, "metadata.labels", "{stateguard.dev/trash: 'false'}"}};
  for (const auto& [object, path, value] : changes) {
    const Json before = std::exchange(*object, With(*object, path, Yaml(value)));
    EXPECT_FALSE(Keeps()) << path << ": " << value;
    *object = before;
  }
}

TEST_F(Trash, KeepsTheClaimOfAReplicaThatItsPodOwnsForAScaleDown) {
  claim["metadata"].update(Yaml("{name: data-db-2, ownerReferences: [{kind: Pod, name: db-2}]}"));
  EXPECT_TRUE(Keeps());
}

TEST_F(Trash, OnlyAPvThatWasProvisionedEmptyIsYoung) {
  volume["metadata"]["name"] = "pvc-u1";
  EXPECT_TRUE(IsYoung(claim, volume, settings, Hour(-2)));
  EXPECT_FALSE(IsYoung(claim, volume, settings, Hour(0)));
  EXPECT_FALSE(IsYoung(claim, With(volume, "metadata.name", "pvc-u0"), settings, Hour(-2)));
  for (const char* source : {"spec.dataSource", "spec.dataSourceRef"})
    EXPECT_FALSE(IsYoung(With(claim, source, Yaml("{name: backup}")), volume, settings, Hour(-2))) << source;
}

TEST_F(Trash, TheNotesFitBesideThePvsOwnAnnotations) {
  volume["metadata"]["annotations"]["large"] = std::string(245'000, 'x');
  for (int i = 0; i < 500; ++i) claim["metadata"]["annotations"][std::to_string(i)] = std::string(300, '"');
  claim["metadata"]["labels"]["app"] = "db";
  Mark();
  EXPECT_LT(Annotation(volume, "stateguard.dev/trash-notes").size() + 245'000, 256 * 1024);
  EXPECT_EQ(Label(Must(ReadTrashNotes(volume)).claim, "app"), "db");
}

TEST(DiskIndex, KnowsOneDiskInItsSeveralSpellings) {
  const auto on = [](const std::string& node) {
    return ", nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: "
           "[{key: kubernetes.io/hostname, operator: In, values: [" +
           node + "]}]}]}}";
  };
  const std::vector<std::tuple<std::string, std::string, bool>> kept_other_same = {
      {"csi: {volumeHandle: vol-1}", "csi: {volumeHandle: vol-1}", true},
      {"csi: {volumeHandle: vol-1}", "csi: {volumeHandle: vol-2}", false},
      {"csi: {volumeHandle: 'fs-1:/data'}", "csi: {volumeHandle: 'fs-2:/data'}", false},
      {"csi: {volumeHandle: vol-1}", "awsElasticBlockStore: {volumeID: 'aws://eu-west-1a/vol-1'}", true},
      {"gcePersistentDisk: {pdName: db}", "csi: {volumeHandle: projects/p/zones/z/disks/db}", true},
      {"csi: {volumeHandle: h, volumeAttributes: {server: nas, share: /k8s, subdir: db}}",
       "nfs: {server: nas, path: /k8s/db/}", true},
      {"nfs: {server: nas, path: /k8s/db}", "nfs: {server: nas, path: /k8s/db/wal}", true},
      {"nfs: {server: nas, path: /k8s/db}", "nfs: {server: nas, path: /k8s/db2}", false},
      {"nfs: {server: nas, path: /k8s/db}", "nfs: {server: nas, path: /k8s}", false},
      {"local: {path: /mnt/a}" + on("n1"), "hostPath: {path: /mnt//a}", true},
      {"local: {path: /mnt/a}" + on("n1"), "local: {path: /mnt/a}" + on("n1"), true},
      {"local: {path: /mnt/a}" + on("n1"), "local: {path: /mnt/a}" + on("n2"), false},
      {"iscsi: {iqn: t, lun: 1}", "iscsi: {iqn: t, lun: 1, readOnly: true}", true},
      {"iscsi: {iqn: t, lun: 1}", "iscsi: {iqn: t, lun: 2}", false}};
  for (const auto& [kept_spec, other_spec, same] : kept_other_same) {
    const Json kept = Yaml("{metadata: {name: kept}, spec: {" + kept_spec + "}}");
    DiskIndex index;
    index.Add(kept);
    index.Add(Yaml("{metadata: {name: other}, spec: {" + other_spec + "}}"));
    EXPECT_EQ(Join(index.OthersOn(kept), ","), same ? "other" : "") << kept_spec << " and " << other_spec;
  }
}

TEST_F(Trash, ASecondDeleteRemembersTheFirstPolicy) {
  Mark();
  ASSERT_TRUE(Keeps());
  Mark();
  EXPECT_EQ(Must(ReadTrashNotes(volume)).policy, "Delete");
}

TEST_F(Trash, TheTimeRunsFromTheRelease) {
  Mark();
  EXPECT_EQ(StepAt(500), Expiry::Step::kKeep);
  Release(100);
  EXPECT_EQ(StepAt(172), Expiry::Step::kKeep);
  EXPECT_EQ(StepAt(173), Expiry::Step::kErase);
  EXPECT_EQ(StepAt(173, {.status = Reading::Status::kUnavailable}), Expiry::Step::kKeep);
  volume["status"].erase("lastPhaseTransitionTime");
  EXPECT_EQ(StepAt(500), Expiry::Step::kNoteRelease);
}

TEST_F(Trash, EveryWriteHasAPrecondition) {
  Mark();
  const TrashNotes notes = Must(ReadTrashNotes(volume));
  for (const Json& patch : {KeepingPatch(volume, notes), GivingBackPatch(volume, notes)})
    EXPECT_EQ(At(patch, "metadata", "resourceVersion"), "7");
}

// Volumes in users' clusters hold this text.
TEST_F(Trash, ReadsNotesOfVersionOne) {
  volume["metadata"]["annotations"]["stateguard.dev/trash-notes"] =
      R"({"version":1,"claim":{"metadata":{"name":"data","namespace":"shop","uid":"u1"},"spec":{}},"user":"ada",)"
      R"("deleted":"2030-01-01T00:00:00Z","keepForSeconds":7200,"policy":"Delete","released":"2030-01-01T01:00:00Z"})";
  volume["spec"]["persistentVolumeReclaimPolicy"] = "Retain";
  volume["status"]["phase"] = "Released";
  EXPECT_EQ(ExpiryOfVolume(volume, {}, Hour(0)).until, Hour(3));
}

TEST_F(Trash, DamageToTheNotesNeverErasesEarly) {
  Mark();
  Release(0);
  const std::string notes(Annotation(volume, "stateguard.dev/trash-notes"));
  ASSERT_EQ(StepAt(73), Expiry::Step::kErase);
  for (size_t length = 0; length < notes.size(); ++length) {
    volume["metadata"]["annotations"]["stateguard.dev/trash-notes"] = notes.substr(0, length);
    EXPECT_EQ(StepAt(73), Expiry::Step::kKeep) << length;
  }
  for (const char* key : {"version", "claim", "deleted", "keepForSeconds", "policy", "released"}) {
    for (const char* value : {"0", "-1", "x", "[]", "{}", "1e300"}) {
      volume["metadata"]["annotations"]["stateguard.dev/trash-notes"] =
          Dump(With(Json::parse(notes), key, Yaml(value)));
      EXPECT_EQ(StepAt(73), Expiry::Step::kKeep) << key << ": " << value;
    }
  }
}

}  // namespace

}  // namespace stateguard
