#include <random>

#include "policies/rules/kinds/operators/crate_size.h"
#include "policies/values/quantity.h"
#include "policies/values/timestamp.h"
#include "policies/values/version.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

Decimal Quantity(std::string_view text) { return Must(ParseQuantity(text)); }

TEST(Quantity, EqualSpellings) {
  const std::vector<std::pair<const char*, const char*>> pairs = {{"1Gi", "1024Mi"},
                                                                  {"10Gi", "10737418240"},
                                                                  {"+1Gi", "1.Gi"},
                                                                  {"007", "7"},
                                                                  {"1e+3", "1k"},
                                                                  {"1E3", "1000"},
                                                                  {"1E", "1e18"},
                                                                  {".5Gi", "512Mi"},
                                                                  {"0.1Gi", "107374182400m"},
                                                                  {"Gi", "0"},
                                                                  {".", "0"},
                                                                  {"+", "0"},
                                                                  {" 1Gi ", "1Gi"},
                                                                  {"8Ei", "9Ei"},
                                                                  {"0.1n", "1n"}};
  for (const auto& [a, b] : pairs) EXPECT_EQ(Quantity(a), Quantity(b)) << a << " " << b;
}

TEST(Quantity, OrderIsExactBeyondDoublesAndInt64) {
  const auto ascending = {"-1Gi", "0",    "1n",  "1", "1G", "1Gi", "9007199254740992", "9007199254740993",
                          "8Ei",  "100E", "1e30"};
  EXPECT_TRUE(std::ranges::adjacent_find(ascending, std::greater_equal(), Quantity) == ascending.end());
}

TEST(Quantity, Invalid) {
  for (const char* text : {"", "1K", "1ki", "1gi", "1KI", "1GB", "1 Gi", "1Gi1", "1e1.5", "1.2.3", "1_000", "0x10"})
    EXPECT_FALSE(ParseQuantity(text)) << text;
}

TEST(Quantity, AgreesWithIntegerArithmetic) {
  const std::vector<std::pair<std::string, int64_t>> units = {
      {"", 1}, {"k", 1000}, {"Ki", 1024}, {"M", 1'000'000}, {"Mi", 1 << 20}, {"e6", 1'000'000}, {"Gi", 1 << 30}};
  std::mt19937 random(1);
  const auto draw = [&] {
    const auto& [suffix, factor] = units[random() % units.size()];
    const auto count = static_cast<int64_t>(random() % 3000);
    return std::pair(std::to_string(count) + suffix, count * factor);
  };
  for (int i = 0; i < 5000; ++i) {
    const auto [a, a_bytes] = draw();
    const auto [b, b_bytes] = draw();
    ASSERT_EQ(Quantity(a), Decimal(a_bytes)) << a;
    ASSERT_TRUE((Quantity(a) <=> Quantity(b)) == (a_bytes <=> b_bytes)) << a << " " << b;
  }
}

TEST(CrateSize, BinarySpellingsHaveOneReading) {
  for (const char* text : {"50GiB", "50Gi", "50gib", "50Gib", "50 GiB", "53687091200"}) {
    EXPECT_EQ(Must(ParseCrateSize(text)).bytes, Quantity("50Gi")) << text;
    EXPECT_EQ(Must(ParseCrateSize(text)).bytes_before_2_63, Quantity("50Gi")) << text;
  }
}

TEST(CrateSize, DecimalSpellingsHaveTwo) {
  for (const char* text : {"500M", "500MB", "500mb", "500m"}) {
    EXPECT_EQ(Must(ParseCrateSize(text)).bytes, Quantity("500Mi")) << text;
    EXPECT_EQ(Must(ParseCrateSize(text)).bytes_before_2_63, Quantity("500M")) << text;
  }
}

TEST(CrateSize, Invalid) {
  for (const char* text : {"50GIB", "50GI", "50Gig", "1e3Gi", "50Gi ", ""}) EXPECT_FALSE(ParseCrateSize(text)) << text;
}

TEST(Duration, PrometheusUnits) {
  EXPECT_EQ(ParseDuration("1w2d"), int64_t{9} * 24 * 3600 * 1000);
  EXPECT_EQ(ParseDuration("1y"), ParseDuration("365d"));
  EXPECT_EQ(ParseDuration("1m500ms"), 60'500);
  for (const char* text : {"", "1", "d", "1.5h", "99999999999999999999y"}) EXPECT_FALSE(ParseDuration(text)) << text;
}

TEST(Version, ComparesByNumber) {
  const auto ascending = {"4.2-IV1", "5.9.13", "5.10.0-rc1", "v5.10", "5.10.2", "17"};
  EXPECT_TRUE(std::ranges::adjacent_find(ascending, std::greater_equal(),
                                         [](const char* text) { return Must(ParseVersion(text)); }) == ascending.end());
  for (const char* text : {"", "latest", "nightly-5.8.0", "5.x", "1.2.3.4"}) EXPECT_FALSE(ParseVersion(text)) << text;
}

TEST(Timestamp, ReadsRfc3339) {
  EXPECT_EQ(FormatTime(Must(ParseTime("2030-01-01T02:30:00.5+02:30"))), "2030-01-01T00:00:00Z");
  for (const char* text : {"tomorrow", "2030-01-01", "2030-02-30T00:00:00Z", "2030-01-01T00:00:00"})
    EXPECT_FALSE(ParseTime(text)) << text;
}

}  // namespace

}  // namespace stateguard
