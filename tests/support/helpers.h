#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "policies/cases/case_runner.h"
#include "policies/document/document.h"
#include "policies/document/files.h"
#include "policies/load/catalog.h"
#include "policies/load/catalog_files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

inline Document YamlDocument(std::string_view text) { return ReadDocuments(text, "test.yaml").at(0); }
inline Json Yaml(std::string_view text) { return YamlDocument(text).value; }

inline Json With(Json object, std::string_view path, Json value) {
  EXPECT_TRUE(FieldPath::Parse(path).Set(object, std::move(value))) << path;
  return object;
}

inline std::string TestFile(std::string_view name) {
  return ReadFile(std::filesystem::path(STATEGUARD_TESTS_DIR) / name);
}

// The value, or a failed test.
template <typename T>
T Must(std::optional<T> value) {
  if (!value) throw std::logic_error("expected a value");
  return std::move(*value);
}

inline testing::AssertionResult Mentions(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

template <typename Action>
std::string ErrorOf(Action action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "(no error)";
}

inline const Packs& BuiltInPacks() {
  static const Packs kPacks = LoadPacks({});
  return kPacks;
}

inline const std::vector<Case>& BuiltInCases() {
  static const std::vector<Case> kCases = LoadAllCases(BuiltInPackFiles(true), BuiltInPacks());
  return kCases;
}

inline const Case& BuiltInCase(std::string_view policy, std::string_view name) {
  for (const Case& test : BuiltInCases()) {
    if (test.policy == policy && test.name == name) return test;
  }
  throw std::logic_error(Concat("no case ", name));
}

inline Catalog CatalogWith(std::string_view settings, const Packs& packs = BuiltInPacks()) {
  const Document document = YamlDocument(settings);
  return {packs, LoadSettings(Config(document), packs), true};
}

// A user's pack for the kind Acme, with `rest` from line 5 on.
inline Document AcmePackWith(std::string_view rest) {
  return YamlDocument(Concat("apiVersion: stateguard.dev/v1alpha1\nkind: PolicyPack\nmetadata: {name: acme}\n",
                             "match: {group: db.example.com, kind: Acme, resource: acmes, nameLabel: acme}\n", rest));
}

inline Json AcmeObject(std::string_view spec) {
  return Yaml(
      Concat("{apiVersion: db.example.com/v1, kind: Acme, metadata: {name: a, namespace: shop}, spec: ", spec, "}"));
}

// The review that an API server would send for an edit.
inline Json ReviewOf(const Edit& edit) {
  const Json request = {{"uid", "1"},
                        {"kind", {{"group", edit.group}, {"kind", edit.kind}}},
                        {"resource", {{"group", edit.group}, {"resource", edit.resource}}},
                        {"subResource", edit.subresource},
                        {"namespace", edit.ns},
                        {"name", edit.name},
                        {"operation", NameOf(edit.operation)},
                        {"dryRun", edit.dry_run},
                        {"userInfo", {{"username", edit.user.name}}},
                        {"oldObject", edit.old_object},
                        {"object", edit.new_object},
                        {"options", edit.options}};
  return {{"apiVersion", "admission.k8s.io/v1"}, {"kind", "AdmissionReview"}, {"request", request}};
}

class TempFolder {
 public:
  TempFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "stateguard-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "mkdtemp");
    path_ = name;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  std::filesystem::path Write(std::string_view name, std::string_view text) {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << text;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace stateguard
