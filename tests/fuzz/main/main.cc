#include <cstdint>
#include <cstdlib>
#include <random>

#include "policies/values/text.h"
#include "tests/fuzz/targets.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace stateguard {
namespace {

void ListValues(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& child : value) ListValues(child, values);
}

// Changed bytes mostly break the syntax, so this changes one value and leaves the documents readable.
std::string WithOneValueChanged(std::vector<Document> documents, unsigned seed) {
  static const Json kOddValues = Json::parse(
      R"([null, true, 0, -1, 1e308, 9223372036854775807, -9223372036854775808, "", "*", "..", "\n", [], {}, [[]], [{}]])");
  std::minstd_rand random(seed);
  std::vector<Json*> values;
  for (Document& document : documents) ListValues(document.value, values);
  Json& value = *values[random() % values.size()];
  if (value.is_string() && random() % 2 == 0) {
    std::string text(Text(value));
    const size_t size = text.size();
    text.resize(size + 32);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), std::max<size_t>(size, 1), text.size()));
    value = text;
  } else {
    value = Json(random() % 2 == 0 ? kOddValues[random() % kOddValues.size()] : *values[random() % values.size()]);
  }
  std::vector<std::string> texts;
  texts.reserve(documents.size());
  for (const Document& document : documents) texts.push_back(Dump(document.value));
  return Join(texts, "\n---\n");
}

}  // namespace
}  // namespace stateguard

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  auto documents = stateguard::DocumentsIn({reinterpret_cast<const char*>(data), seed % 3 == 0 ? 0 : size});
  if (documents.empty() || !documents.front().value.is_structured()) return LLVMFuzzerMutate(data, size, max_size);
  const std::string text = stateguard::WithOneValueChanged(std::move(documents), seed);
  if (text.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(text, data);
  return text.size();
}

// scripts/fuzz names the target in FUZZ_TARGET. An exception that escapes is a crash.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const char* name = secure_getenv("FUZZ_TARGET");
  static const stateguard::FuzzTarget kTarget = stateguard::FuzzTargets().at(name == nullptr ? "review" : name);
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
