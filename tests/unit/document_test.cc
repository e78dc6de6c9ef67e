#include "cli/common/manifests.h"
#include "policies/document/preparsed.h"
#include "policies/document/yaml_writer.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

std::string Utf16(std::string_view ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Document, FilesAsPeopleSaveThem) {
  const Json clean = Yaml("a: {b: 1, c: two}\n");
  const std::vector<std::string> variants = {"\uFEFFa: {b: 1, c: two}\n",
                                             "a:\r\n  b: 1\r\n  c: two\r\n",
                                             Utf16("a:\r\n  b: 1\r\n  c: two\r\n", false),
                                             Utf16("a: {b: 1, c: two}", true),
                                             "# note\n---\n---\na: {b: 1, c: two} # why\n...\n---\n",
                                             "a:\n  <<: [{b: 1}, {b: 5, c: one}]\n  c: two\n",
                                             "{\n\t\"a\": {\"b\": 1, \"c\": \"two\"}\n}"};
  for (const std::string& text : variants) {
    const auto documents = ReadDocuments(text, "f");
    ASSERT_EQ(documents.size(), 1) << text;
    EXPECT_EQ(documents[0].value, clean) << text;
  }
}

TEST(Document, OurOwnFilesKeepTheirMeaningWhereKubectlsDiffers) {
  constexpr std::string_view kText = "{size: 9, <<: {size: 1}, on: a}";
  EXPECT_EQ(Dump(ReadDocuments(kText, "f").at(0).value), R"({"on":"a","size":9})");
  EXPECT_EQ(Dump(ReadDocuments(kText, "f", Dialect::kKubectl).at(0).value), R"({"size":1,"true":"a"})");
}

TEST(Text, UsersTextCannotControlALine) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional): it is the input.
  EXPECT_EQ(Printable("a\x1B[2J\n\u0085\u009B\u2028\xE2\x80\xAE|\xFF\xED\xA0\x80|gr\u00F6\u00DFer"),
            "a [2J     |????|gr\u00F6\u00DFer");
}

TEST(Document, ScalarsMeanWhatTheyDoToKubectl) {
  EXPECT_EQ(Dump(Yaml(R"([1.10, "1.10", yes, "yes", 010, 1e3, ~, 10Gi, !!str 5])")),
            R"([1.1,"1.10",true,"yes",8,1000.0,null,"10Gi","5"])");
}

TEST(Document, BrokenInputGetsFileLineAndCause) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 9; ++i)
    bomb += Concat("a", std::to_string(i), ": &a", std::to_string(i), " [",
                   Join(std::vector(10, "*a" + std::to_string(i - 1)), ", "), "]\n");
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"a: 1\nb: 2\na: 3\n", "f:3:"},
      {"a: 1\nb: \"open\n", "f:2:"},
      {",", "f:1:"},
      {"a: &x [*x]\n", "f:1:"},
      {"a: 1\nb: \xFF\n", "f:2:"},
      {"a:\n\tb: 1\n", "f:2:"},
      {"{\"a\": 1,\n\"a\": 2}", "f:2:"},
      {std::string(600, '[') + std::string(600, ']'), "f:1:"},
      {bomb, "aliases"}};
  for (const auto& bad : cases)
    EXPECT_TRUE(Mentions(ErrorOf([&] { ReadDocuments(bad.first, "f"); }), bad.second)) << bad.first.substr(0, 40);
}

TEST(Document, ListsGiveTheirItemsWithLines) {
  const auto documents =
      ReadDocuments("apiVersion: v1\nitems:\n- kind: A\n- kind: B\n  spec:\n    x: 1\nkind: List\n", "f");
  ASSERT_EQ(documents.size(), 2);
  EXPECT_EQ(documents[1].LineOf(FieldPath::Parse("spec.x")), 6);
  EXPECT_EQ(documents[1].LineOf(FieldPath::Parse("spec.absent")), 5);
}

TEST(Document, WrittenYamlReadsBack) {
  const Json value =
      Yaml(R"({a: ["off", "1.10", "", "*", "x: y", "it's \"so\"\n", 1.5, true], b: {}, c: [], d: [{e: [[1]]}]})");
  EXPECT_EQ(Yaml(ToYaml(value)), value);
}

TEST(Manifests, ApplyRemovesOnlyWhatTheLastApplyHad) {
  Json stored = Yaml("{spec: {mine: 1, dropped: 2, defaulted: 3, nulled: 4}}");
  stored["metadata"]["annotations"][std::string(kLastApplied)] = R"({"spec": {"mine": 1, "dropped": 2}})";
  EXPECT_TRUE(Same(At(Applied(stored, Yaml("{spec: {mine: 5, nulled: null}}")), "spec"),
                   Yaml("{mine: 5, defaulted: 3, nulled: null}")));
}

TEST(Manifests, PairByIdentity) {
  const auto documents = ReadDocuments(R"(
{apiVersion: a.io/v1, kind: K, metadata: {name: x, namespace: one}}
---
{apiVersion: a.io/v1, kind: K, metadata: {name: gone}}
---
{apiVersion: a.io/v2, kind: K, metadata: {name: x}}
---
{apiVersion: b.io/v1, kind: K, metadata: {name: gone}}
)",
                                       "f");
  const Document* at = documents.data();
  const auto pairs = PairManifests({at, at + 1}, {at + 2, at + 3});
  ASSERT_EQ(pairs.size(), 3);
  EXPECT_EQ(pairs[0].old_side, at);
  EXPECT_EQ(pairs[1].old_side, nullptr);
  EXPECT_EQ(pairs[2].new_side, nullptr);
  EXPECT_TRUE(Mentions(ErrorOf([&] { PairManifests({}, {at, at}); }), "K x is given twice"));
}

TEST(Preparsed, KeepsValuesAndLines) {
  const auto read = ReadDocuments("z: 1.5\nb:\n  - x\n  - {c: null, d: 2}\n---\ne: 'é'\n", "f");
  const auto again = ReadPreparsed(Preparsed(read), "f");
  ASSERT_EQ(again.size(), 2);
  EXPECT_EQ(again[0].value, read[0].value);
  EXPECT_EQ(again[1].value, read[1].value);
  EXPECT_EQ(again[0].LineOf(FieldPath::Parse("b[1].d")), 4);
  EXPECT_EQ(again[0].lines.children.front().key, "z");
  EXPECT_EQ(again[1].Where(), "f:6");
}

}  // namespace

}  // namespace stateguard
