#include "policies/document/document.h"

#include "policies/document/document_builder.h"
#include "policies/document/encoding.h"
#include "policies/values/error.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

bool IsYaml(std::string text, DocumentBuilder& builder) {
  try {
    ReadYamlEvents(std::move(text), builder);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

const Lines& Lines::Member(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Lines::key);
  return found == children.end() ? *this : *found;
}

const Lines& Lines::Item(size_t index) const { return index < children.size() ? children[index] : *this; }

int Document::LineOf(const FieldPath& path) const {
  const Json* place = &value;
  const Lines* at = &lines;
  for (const auto& step : path.steps()) {
    const Json& child = Follow(*place, step);
    if (child.is_null()) break;
    at = place->is_object() ? &at->Member(step.name) : &at->Item(static_cast<size_t>(&child - Items(*place).data()));
    place = &child;
  }
  return at->line;
}

std::string Document::Where() const { return Concat(file, ":", std::to_string(lines.line)); }

void ReadDocuments(std::string_view bytes, const std::string& file, const DocumentSink& sink, Dialect dialect) {
  std::string text = DecodeText(bytes, file, dialect == Dialect::kKubectl);
  // Flow-style YAML also starts with a brace, but a quote seldom follows it.
  const std::string_view start = Trim(text);
  if (!start.starts_with('{') || !Trim(start.substr(1)).starts_with('"') || text.find("\n---") != std::string::npos) {
    DocumentBuilder builder(file, sink, dialect);
    ReadYamlEvents(std::move(text), builder);
    return;
  }
  size_t begun = 0;
  size_t handed_over = 0;
  DocumentBuilder json(
      file,
      [&](Document document) {
        ++begun;
        sink(std::move(document));
        ++handed_over;
      },
      dialect);
  try {
    ReadJsonEvents(text, json);
  } catch (const InputError&) {
    // JSON with a comment or a trailing comma is still valid YAML. If it fails as YAML too, the JSON error is reported.
    std::vector<Document> documents;
    DocumentBuilder yaml(file, [&](Document document) { documents.push_back(std::move(document)); }, dialect);
    if (begun != handed_over || !IsYaml(std::move(text), yaml)) throw;
    for (size_t i = handed_over; i < documents.size(); ++i) sink(std::move(documents[i]));
  }
}

std::vector<Document> ReadDocuments(std::string_view bytes, const std::string& file, Dialect dialect) {
  std::vector<Document> documents;
  ReadDocuments(bytes, file, [&](Document document) { documents.push_back(std::move(document)); }, dialect);
  return documents;
}

void FailAt(std::string_view file, int line, std::string_view cause) {
  throw InputError(Concat(file, ":", std::to_string(line), ": ", cause));
}

}  // namespace stateguard
