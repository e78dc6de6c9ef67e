#include "server/webhook/review_reader.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

std::string RefusalOf(const std::string& body) {
  try {
    ReadReview(body, CatalogWith("{}"));
  } catch (const BadReview& error) {
    return Concat(std::to_string(error.status()), " ", error.what());
  }
  return "(none)";
}

Json SampleReview() { return Json::parse(TestFile("reviews/custom-resource-update-size.json")); }

std::string ReviewWithSpec(const std::string& spec) {
  std::string body = Dump(With(SampleReview(), "request.object.spec", "SPEC"));
  return body.replace(body.find("\"SPEC\""), 6, spec);
}

TEST(ReviewReader, BadBodiesGetAReason) {
  const auto list_of = [](size_t count, const std::string& item) {
    return "[" + Join(std::vector(count, item), ",") + "]";
  };
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"", "400 the body is not JSON"},
      {"{\"a\": \"\xFF\"}", "400 the body is not JSON"},
      {"[]", "400 the body is not an AdmissionReview"},
      {Dump(With(SampleReview(), "apiVersion", "admission.k8s.io/v1beta1")), "400 the body is not an AdmissionReview"},
      {Dump(With(SampleReview(), "request", 1)), "400 request.uid is missing"},
      {Dump(With(SampleReview(), "request.operation", "SCAN")), "400 request.operation"},
      {Dump(With(SampleReview(), "request.oldObject", nullptr)), "400 request.oldObject must be an object"},
      {ReviewWithSpec(list_of(kMaxListItems + 1, "1")), "413 a guarded list has more"},
      {ReviewWithSpec(list_of(kMaxGuardedValues / 100, list_of(100, "1"))), "413 the guarded fields hold more"}};
  for (const auto& [body, refusal] : cases) EXPECT_TRUE(Mentions(RefusalOf(body), refusal));
}

TEST(ReviewReader, NestingEndsAtTheLimit) {
  const auto nested = [](size_t levels) {
    return ReviewWithSpec(std::string(levels - 3, '[') + "1" + std::string(levels - 3, ']'));
  };
  EXPECT_EQ(RefusalOf(nested(kMaxDepth)), "(none)");
  EXPECT_EQ(RefusalOf(nested(kMaxDepth + 1)), "400 the body is nested deeper than 512 levels");
}

TEST(ReviewReader, TakesAnIntegerBeyond64Bits) {
  EXPECT_EQ(At(ReadReview(ReviewWithSpec("100000000000000000000"), CatalogWith("{}")).edit.new_object, "spec"), 1e20);
}

TEST(ReviewReader, AQuorumOfOnesOwnHoldsForAnUnknownImage) {
  const Packs packs =
      LoadPacks({YamlDocument(R"({apiVersion: stateguard.dev/v1alpha1, kind: PolicyPack, metadata: {name: own},
      match: {group: apps, kind: StatefulSet, resource: statefulsets}, quorum: {path: spec.minReadySeconds}})")});
  Json review = Json::parse(TestFile("reviews/statefulset-update-image.json"));
  EXPECT_FALSE(ReadReview(Dump(review), CatalogWith("{}", packs)).changes_something);
  review["request"]["object"]["spec"]["minReadySeconds"] = 1;
  EXPECT_TRUE(ReadReview(Dump(review), CatalogWith("{}", packs)).changes_something);
}

TEST(ReviewReader, NamesTheObjectOfACollectionDelete) {
  EXPECT_EQ(ReadReview(TestFile("reviews/statefulset-delete-collection.json"), CatalogWith("{}")).edit.name, "ledger");
}

}  // namespace

}  // namespace stateguard
