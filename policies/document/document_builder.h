#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "policies/document/document.h"

namespace stateguard {

// Builds documents from a parser's events, and adds what yaml-cpp lacks: merge keys, a check for repeated keys, and
// limits on depth and on what aliases expand to. An anchor is a number, and 0 means that there is none.
class DocumentBuilder {
 public:
  DocumentBuilder(std::string file, DocumentSink sink, Dialect dialect)
      : file_(std::move(file)), sink_(std::move(sink)), dialect_(dialect) {}

  [[nodiscard]] Dialect dialect() const { return dialect_; }

  // Reports whether the next scalar is a map's key.
  [[nodiscard]] bool WantsKey() const;

  void Key(std::string name, int line, bool merges = false);
  void Scalar(Json value, int line, size_t anchor = 0);
  // Records a value for later aliases, without adding it to the document.
  void Anchor(Json value, int line, size_t anchor);
  void Alias(int line, size_t anchor);
  void Open(Json empty_container, int line, size_t anchor = 0);
  void Close();

  [[noreturn]] void Fail(int line, std::string_view cause) const { FailAt(file_, line, cause); }

 private:
  struct Node {
    Json value{};
    Lines lines{};
    size_t size = 1;
    size_t height = 0;
  };
  struct Frame {
    Node node{};
    size_t anchor = 0;
    std::optional<std::string> key{};
    int key_line = 0;
    bool key_merges = false;
    std::set<std::string> merged{};  // These keys came from a `<<` merge.
  };

  void Place(Node node);
  void PlaceMember(Frame& map, Node node) const;
  void Merge(Frame& map, const Node& sources) const;
  void HandOver(Node node);
  [[nodiscard]] bool InTopLevelItems() const;

  std::string file_;
  DocumentSink sink_;
  Dialect dialect_;
  std::vector<Node> untyped_items_;  // These items wait for the kind of their list, which may come after them.
  std::vector<Frame> open_;
  std::map<size_t, Node> anchors_;
  size_t copied_nodes_ = 0;
};

void ReadYamlEvents(std::string text, DocumentBuilder& builder);
void ReadJsonEvents(const std::string& text, DocumentBuilder& builder);

// Interprets an unquoted YAML scalar as kubectl does, which follows YAML 1.1: `yes` is true, and 1.10 is 1.1.
Json ResolvePlainScalar(const std::string& text);

}  // namespace stateguard
