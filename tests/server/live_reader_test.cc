#include "server/kube/live_reader.h"

#include <numeric>

#include "policies/admit/message.h"
#include "tests/server/harness.h"
#include "tests/server/object_server.h"

namespace stateguard {
namespace {

Json NumberedClaim(const std::string& prefix, int number) {
  return {{"apiVersion", "v1"},
          {"kind", "PersistentVolumeClaim"},
          {"metadata", {{"name", prefix + std::to_string(number)}}},
          {"spec", {{"volumeName", std::to_string(number)}}}};
}

TEST(LiveReading, FindsEveryClaimWhateverTheGapsInTheirNumbers) {
  using Numbers = std::vector<int>;
  Numbers many(9);
  std::iota(many.begin(), many.end(), 0);
  ObjectServer api({ClaimType()});
  Cluster cluster(api.Access());
  for (const Numbers& numbers : {Numbers{}, {0, 1, 2}, {0, 1, 2, 6}, {1, 2, 5}, {0, 1, 2, 4000}, {100, 101}, many}) {
    std::vector<Json> claims = {NumberedClaim("data-other-", 0)};
    for (const int number : numbers) claims.push_back(NumberedClaim("data-", number));
    api.Hold({.objects = claims});
    LiveReader reader(cluster, Clock::now() + 30s, 30s);
    for (int i = 0; i < 2; ++i) {
      Numbers found;
      for (const Json* claim : reader.Read({.type = ClaimType(), .ns = "a", .name = "data-#"}).objects)
        found.push_back(std::stoi(std::string(Text(At(*claim, "spec", "volumeName")))));
      EXPECT_EQ(found, numbers);
    }
    EXPECT_TRUE(reader.Read({.type = ClaimType(), .ns = "a", .name = "wal-#"}).absent());
    EXPECT_EQ(api.counts().metadata_lists, 1);
    EXPECT_EQ(api.counts().whole_lists, numbers == many ? 1 : 0);
    EXPECT_EQ(api.counts().gets, numbers == many ? 0 : numbers.size());
  }
}

// Notes the kinds that are read, which the API server then has to know.
class TypeRecorder final : public ClusterReader {
 public:
  TypeRecorder(ObjectStore store, std::set<ResourceType>& types) : store_(std::move(store)), types_(&types) {}

  Reading Read(const Query& query) override {
    types_->insert(query.type);
    return store_.Read(query);
  }
  std::optional<Version> ServerVersion() override { return store_.ServerVersion(); }

 private:
  ObjectStore store_;
  std::set<ResourceType>* types_;
};

std::string Outcome(const Decision& decision) {
  std::string text = Concat(std::to_string(static_cast<int>(decision.verdict)), " ", Dump(decision.patched), " ",
                            decision.rulings.empty() ? "" : DenialMessage(decision), Join(decision.remarks, "\n"));
  for (const Gap& gap : decision.gaps) text += Concat("\nnot checked: ", gap.policy);
  return text;
}

TEST(LiveReading, EveryCaseIsDecidedAsWithTheObjectStore) {
  CaseRunner runner(BuiltInPacks());
  std::set<ResourceType> types;
  std::vector<std::string> expected;
  for (const Case& test : BuiltInCases()) {
    TypeRecorder store(test.MakeCluster(), types);
    expected.push_back(Outcome(runner.Decide(test, store)));
  }
  ObjectServer api(types);
  Cluster shared(api.Access());
  size_t reads = 0;
  for (size_t i = 0; const Case& test : BuiltInCases()) {
    api.Hold({test.cluster, test.unavailable, test.server_version ? FormatVersion(*test.server_version) : ""});
    // A Cluster remembers the server's version.
    std::optional<Cluster> own;
    LiveReader reader(test.server_version ? own.emplace(api.Access()) : shared, Clock::now() + 60s, 60s);
    EXPECT_EQ(Outcome(runner.Decide(test, reader)), expected[i++]) << test.where << ": " << test.name;
    reads += reader.reads();
  }
  EXPECT_GT(reads, 1000);
}

}  // namespace
}  // namespace stateguard
