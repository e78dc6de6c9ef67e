#include "certs/bundle_merger.h"
#include "certs/inspect.h"
#include "certs/openssl.h"
#include "certs/rotation.h"
#include "tests/support/helpers.h"

namespace stateguard {
namespace {

using std::chrono::days;

constexpr Time kStart = std::chrono::sys_days(std::chrono::year(2030) / 1 / 1);

RotationPolicy ShortPolicy() { return {{"stateguard.ns.svc", "127.0.0.1"}, days(30), days(120)}; }

TEST(Certs, AServingPairIsForItsNamesAndItsTime) {
  const KeyPair authority = IssueAuthority({kStart, days(10)});
  const KeyPair serving = IssueServing(authority, ShortPolicy().names, {kStart, days(1)});
  EXPECT_TRUE(IsValidFor(serving.certificate, "127.0.0.1") && IsValidFor(serving.certificate, "stateguard.ns.svc"));
  EXPECT_FALSE(IsValidFor(serving.certificate, "other"));
  EXPECT_EQ(ExpiryOf(serving.certificate), kStart + days(1));
  EXPECT_TRUE(Trusts(authority.certificate, serving.certificate, kStart - std::chrono::minutes(30)));
  EXPECT_FALSE(Trusts(authority.certificate, serving.certificate, kStart + days(2)));
  EXPECT_FALSE(Trusts(IssueAuthority({kStart, days(10)}).certificate, serving.certificate, kStart));
  EXPECT_TRUE(
      Mentions(ErrorOf([&] { IssueServing(authority, {"a,DNS:b"}, {kStart, days(1)}); }), "neither a DNS name nor"));
}

TEST(Certs, AHalfWrittenOrMismatchedPairIsNotWhole) {
  const KeyPair one = IssueAuthority({kStart, days(1)});
  const KeyPair other = IssueAuthority({kStart, days(1)});
  EXPECT_TRUE(IsMatchingPair({one.certificate + other.certificate, one.key}));
  EXPECT_FALSE(IsMatchingPair({one.certificate, other.key}));
  EXPECT_FALSE(IsMatchingPair({one.certificate + other.certificate.substr(0, 200), one.key}));
  EXPECT_FALSE(IsMatchingPair({one.certificate, one.key.substr(0, 100)}));
}

TEST(Certs, Base64ReadsBack) {
  for (const char* text : {"", "a", "ab", "abc"}) EXPECT_EQ(FromBase64(ToBase64(text) + "\n"), text);
  EXPECT_THROW(FromBase64("!!!!"), CertError);
}

TEST(Rotation, WhatIsServedIsAlwaysTrustedBeforehand) {
  CertState state = Rotate({}, "", ShortPolicy(), kStart);
  size_t signers = 1;
  for (Time now = kStart; now < kStart + days(400); now += days(1)) {
    const std::string published = state.bundle;
    const CertState next = Rotate(state, published, ShortPolicy(), now);
    ASSERT_TRUE(Trusts(published, next.serving.certificate, now)) << FormatTime(now);
    ASSERT_TRUE(Trusts(next.bundle, state.serving.certificate, now)) << FormatTime(now);
    ASSERT_GE(Must(ExpiryOf(next.serving.certificate)) - now, days(10));
    ASSERT_LE(SplitBundle(next.bundle).size(), 2);
    signers += static_cast<size_t>(next.signer != state.signer);
    state = next;
  }
  EXPECT_EQ(signers, 5);
}

TEST(Rotation, ANewCaWaitsUntilItIsPublished) {
  const CertState first = Rotate({}, "", ShortPolicy(), kStart);
  EXPECT_EQ(PlanRotation(first, first.bundle, ShortPolicy(), kStart + days(19)), RotationStep::kNone);
  EXPECT_EQ(PlanRotation(first, first.bundle, ShortPolicy(), kStart + days(21)), RotationStep::kRenewServing);
  CertState state = first;
  for (int day = 81; day < 119; ++day) state = Rotate(state, first.bundle, ShortPolicy(), kStart + days(day));
  EXPECT_EQ(state.signer, first.signer);
  EXPECT_TRUE(IsMatchingPair(state.next_signer));
}

TEST(Rotation, RecoversFromLostOrExpiredState) {
  const CertState first = Rotate({}, "", ShortPolicy(), kStart);
  const CertState afresh = Rotate({.signer = {"junk", "junk"}}, first.bundle, ShortPolicy(), kStart);
  EXPECT_TRUE(Trusts(afresh.bundle, afresh.serving.certificate, kStart));
  EXPECT_TRUE(Trusts(BundleMerger().Merge(afresh.bundle, first.bundle, kStart), first.serving.certificate, kStart));

  const Time later = kStart + days(1000);
  const CertState revived = Rotate(first, first.bundle, ShortPolicy(), later);
  EXPECT_TRUE(Trusts(revived.bundle, revived.serving.certificate, later));
  EXPECT_TRUE(IsValidFor(Rotate(first, first.bundle, {{"renamed"}, days(30), days(120)}, kStart).serving.certificate,
                         "renamed"));
}

TEST(Bundle, ReplicasUnderDifferentCasKeepEachOthersForAWhile) {
  const std::string old_ca = IssueAuthority({kStart, days(9)}).certificate;
  const std::string new_ca = IssueAuthority({kStart, days(9)}).certificate;
  BundleMerger old_replica;
  BundleMerger new_replica;
  const std::string both = new_replica.Merge(new_ca, old_replica.Merge(old_ca, "", kStart) + old_ca, kStart);
  EXPECT_EQ(both, new_ca + old_ca);
  EXPECT_EQ(old_replica.Merge(old_ca, both, kStart), old_ca + new_ca);
  EXPECT_EQ(new_replica.Merge(new_ca, both, kStart + BundleMerger::kGrace), new_ca);
}

TEST(Bundle, ACaThatItsOwnerDropsGoesAtOnce) {
  const std::string leaked = IssueAuthority({kStart, days(9)}).certificate;
  const std::string next = IssueAuthority({kStart, days(9)}).certificate;
  BundleMerger replica;
  EXPECT_EQ(replica.Merge(next, replica.Merge(leaked + next, "", kStart), kStart), next);
}

}  // namespace

}  // namespace stateguard
