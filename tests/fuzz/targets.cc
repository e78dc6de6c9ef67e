#include "tests/fuzz/targets.h"

#include "cli/check/manifest_edit.h"
#include "cli/check/repo/kustomization.h"
#include "cli/check/repo/renderer.h"
#include "cli/common/manifests.h"
#include "policies/admit/decide.h"
#include "policies/admit/message.h"
#include "policies/cases/case_runner.h"
#include "policies/engines/image.h"
#include "policies/model/object_store.h"
#include "policies/rules/kinds/operators/crate_size.h"
#include "policies/scan/scan.h"
#include "policies/values/error.h"
#include "policies/values/quantity.h"
#include "policies/values/text.h"
#include "server/webhook/review_reader.h"
#include "server/webhook/review_writer.h"

namespace stateguard {
namespace {

const std::vector<Case>& AllCases() {
  static const std::vector<Case> kCases = LoadAllCases(BuiltInPackFiles(true), FuzzedCatalog().packs());
  return kCases;
}

// Everything that any case looks up, so that lookups find something.
ObjectStore& FuzzedCluster() {
  static ObjectStore cluster = [] {
    ObjectStore store;
    for (const Case& test : AllCases()) {
      for (const Json& object : test.cluster) store.Add(object);
    }
    return store;
  }();
  return cluster;
}

void FuzzReview(std::string_view bytes) try {
  const Review review = ReadReview(std::string(bytes), FuzzedCatalog());
  if (!review.changes_something) return;
  ModeMemory modes;
  for (const Phase phase : {Phase::kMutate, Phase::kValidate}) {
    const Decision decision = Decide(FuzzedCatalog(), review.edit, phase, FuzzedCluster(), modes);
    const Json response = At(ParseJson(WriteReview(review, decision)).value_or(Json()), "response");
    Insist(Text(At(response, "uid")) == review.uid, "the answer is JSON with the request's uid");
    Insist(phase == Phase::kMutate || At(response, "patch").is_null(), "only /mutate patches");
    for (const Json& warning : Items(At(response, "warnings")))
      Insist(Printable(Text(warning)) == Text(warning), "a warning is one printable line");
  }
} catch (const BadReview& error) {
  Insist(error.status() == 400 || error.status() == 413, "a bad body gets 400 or 413");
}

void FuzzPack(std::string_view bytes) try {
  Packs packs;
  std::vector<Case> cases;
  for (const Document& document : ReadDocuments(bytes, "fuzz")) {
    if (At(document.value, "kind") == "PolicyCases") {
      cases = LoadCases(document, packs);
    } else if (At(document.value, "kind") == "Settings") {
      LoadSettings(Config(document), packs);
    } else {
      packs.push_back(std::make_shared<const Pack>(LoadPack(document)));
    }
  }
  CaseRunner runner(packs);
  for (const Case& test : cases) DenialMessage(runner.Decide(test));
} catch (const InputError& error) {
  Insist(std::string_view(error.what()).starts_with("fuzz:"), "an error names file and line");
}

void FuzzManifest(std::string_view bytes) try {
  const std::vector<Document> documents = ReadDocuments(bytes, "fuzz", Dialect::kKubectl);
  for (const Document& document : documents) CheckManifest(document);
  if (documents.empty()) return;
  const Json& first = documents.front().value;
  for (const Ruling& ruling :
       DecideWhole(FuzzedCatalog(), EditOfManifests(first, Applied(first, documents.back().value)), FuzzedCluster())
           .rulings) {
    Insist(documents.back().LineOf(ruling.finding->path) >= 1, "a finding has a line");
  }
  ScanObject(FuzzedCatalog(), SlimForScan(FuzzedCatalog(), first), FuzzedCluster(), Time());
} catch (const InputError& error) {
  Insist(std::string_view(error.what()).starts_with("fuzz:"), "an error names file and line");
}

void FuzzPath(std::string_view bytes) {
  FieldPath path;
  try {
    path = FieldPath::Parse(bytes);
  } catch (const InputError&) {
    return;
  }
  Insist(FieldPath::Parse(path.ToString()) == path, "a path reads back as it is written");
  Json object = Json::parse(R"({"a": {"b.c": [{"name": "hot", "x": [1, [], {"metadata": {"name": "a"}}]}, null]}})");
  std::ignore = path.GetAll(object);
  if (!path.HasWildcard() && path.Set(object, "x")) Dump(object);
}

template <typename Parse>
void FuzzOrder(std::string_view bytes, Parse parse) {
  const auto left = parse(bytes.substr(0, bytes.find(',')));
  const auto right = parse(bytes.substr(bytes.find(',') + 1));
  if (!left || !right) return;
  Insist(static_cast<int>(*left < *right) + static_cast<int>(*right < *left) + static_cast<int>(*left == *right) == 1,
         "the order is total");
}

void FuzzQuantity(std::string_view bytes) {
  FuzzOrder(bytes, ParseQuantity);
  FuzzOrder(bytes, ParseDuration);
  if (const auto size = ParseCrateSize(bytes)) std::ignore = size->bytes.Approximate();
}

void FuzzVersion(std::string_view bytes) {
  FuzzOrder(bytes, ParseVersion);
  if (const auto time = ParseTime(bytes))
    Insist(ParseTime(FormatTime(*time)) == time, "a time reads back as it is written");
}

// The small parsers of images, Flux's variables and paths in a repository.
void FuzzText(std::string_view bytes) {
  Insist(Printable(Printable(bytes)) == Printable(bytes), "printable text stays as it is");
  for (const Engine& engine : FuzzedCatalog().engines().engines()) VersionInField(engine, bytes);
  Insist(Substitute(bytes, {{"substituteFrom", {"a"}}}) == bytes, "an unknown variable stays as it is");
  Substitute(bytes, {{"substitute", {{"A", "${A}"}}}});
  Insist(!Contains(Split(ResolveIn("a/b", bytes).value_or(""), '/'), ".."), "a path stays in the repository");
  Confine({}, "a", ValuesInText(bytes), false,
          [](const RemoteChart& /*chart*/, const std::string& /*to*/) { return true; });
}

}  // namespace

const Catalog& FuzzedCatalog() {
  static const Catalog kCatalog(LoadPacks({}), {.repair = true, .hold_restarts = true, .overriders = Subjects()}, true);
  return kCatalog;
}

std::vector<Document> DocumentsIn(std::string_view bytes) try {
  return ReadDocuments(bytes, "fuzz");
} catch (const InputError&) {
  return {};
}

const std::map<std::string_view, FuzzTarget>& FuzzTargets() {
  static const std::map<std::string_view, FuzzTarget> kTargets = {
      {"review", FuzzReview},     {"pack", FuzzPack},       {"manifest", FuzzManifest}, {"path", FuzzPath},
      {"quantity", FuzzQuantity}, {"version", FuzzVersion}, {"text", FuzzText},         {"repository", FuzzRepository},
      {"history", FuzzHistory},   {"stored", FuzzStored}};
  return kTargets;
}

}  // namespace stateguard
