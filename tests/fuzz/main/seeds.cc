// Writes a starting corpus from the built-in packs and their cases.

#include <iostream>

#include "policies/document/yaml_writer.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

void Main(int argc, char** argv) {
  if (argc != 2) throw std::invalid_argument("usage: fuzz_seeds FOLDER");
  size_t count = 0;
  const auto write = [&](const char* target, const std::string& bytes) {
    const auto folder = std::filesystem::path(argv[1]) / target;
    std::filesystem::create_directories(folder);
    std::ofstream(folder / ("seed-" + std::to_string(++count))) << bytes;
  };
  for (const Case& test : BuiltInCases()) {
    write("review", Dump(ReviewOf(test.edit)));
    write("manifest", Concat(ToYaml(test.edit.stored()), "---\n",
                             count % 4 == 1 ? Dump(test.edit.latest()) : ToYaml(test.edit.latest())));
    std::string history = Concat(ToYaml(test.edit.stored()), "---\n", ToYaml(test.edit.latest()));
    for (const Json& object : test.cluster) history += "---\n" + ToYaml(object);
    if (test.edit.operation == Operation::kUpdate) write("history", history);
  }
  // Each pack with the first case of one policy, since small inputs mutate better.
  const PackFiles files = BuiltInPackFiles(true);
  for (const Document& cases : files.cases) {
    for (const auto& [id, list] : Members(At(cases.value, "cases"))) {
      const auto pack = std::ranges::find(files.packs, id.substr(0, id.find('/')),
                                          [](const Document& document) { return NameOf(document.value); });
      write("pack", Concat(ToYaml(pack->value), "---\n", ToYaml(With(cases.value, "cases", {{id, list.at(0)}}))));
    }
  }
}

}  // namespace
}  // namespace stateguard

int main(int argc, char** argv) try { stateguard::Main(argc, argv); } catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
