#include "cli/common/manifest_files.h"

#include <iostream>

#include "cli/common/manifests.h"
#include "policies/document/files.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {

std::string NameOfInput(const std::filesystem::path& file) { return file == "-" ? "<stdin>" : file.string(); }

std::string ReadInput(const std::filesystem::path& file) {
  std::string bytes = ReadFile(file);
  if (file == "-" && Trim(bytes).empty())
    throw InputError("standard input is empty; did the command before the pipe fail?");
  return bytes;
}

void ReadManifests(const Paths& paths, const DocumentSink& sink) {
  for (const auto& path : paths) {
    for (const auto& file : ListDocumentFiles(path)) {
      ReadDocuments(
          ReadInput(file), NameOfInput(file),
          [&](Document document) {
            // A folder may hold values files and the like beside its manifests.
            if (file != path && At(document.value, "kind").is_null() && At(document.value, "metadata").is_null()) {
              std::cerr << document.Where() << ": skipped: this is no Kubernetes object\n";
              return;
            }
            CheckManifest(document);
            sink(std::move(document));
          },
          Dialect::kKubectl);
    }
  }
}

void WithholdWhatDumpsOmit(ObjectStore& store) {
  for (const ResourceType* type : {&StorageClassType(), &NodeType()}) {
    if (store.Read({.type = *type}).absent()) store.Withhold(*type, {.status = Reading::Status::kSkipped});
  }
}

}  // namespace stateguard
