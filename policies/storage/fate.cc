#include "policies/storage/fate.h"

#include <map>

#include "policies/storage/protection.h"
#include "policies/storage/trash_rules.h"
#include "policies/values/command.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

Disks Having(Disks disks, Fate fate) {
  std::erase_if(disks, [&](const Disk& disk) { return disk.fate != fate; });
  return disks;
}

std::string DescribeKeeping(const Storage& storage, const TrashSettings& trash, std::string_view ns, const Disks& kept,
                            bool is_all) {
  constexpr auto kForGood = std::chrono::seconds::max();
  std::map<std::chrono::seconds, size_t> counts;
  for (const auto& [claim, volume, fate] : kept) {
    const bool is_protected = !ProtectorOf(storage, ns, *claim, *volume).is_null();
    ++counts[is_protected ? kForGood : TimeKept(trash.keep_for, IsYoung(*claim, *volume, trash, storage.now))];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [time, count] : counts) {
    parts.push_back(Concat(is_all && counts.size() == 1 ? "the data" : Counted(count, "PV"), " for ",
                           time == kForGood ? "good" : FormatSpan(time)));
  }
  return Concat("The trash keeps ", Join(parts, " and "), ".");
}

std::string DescribeFinalLoss(const Disks& erased, bool is_all) {
  const bool is_certain = std::ranges::none_of(erased, [](const Disk& disk) { return disk.volume->is_null(); });
  return Concat(is_all ? "The trash does not keep this data" : "The trash does not keep " + NameDisks(erased),
                ", so the delete is final", is_certain ? "." : " unless the PV is set to Retain.");
}

}  // namespace

Fault WithFate(Fault fault, const Storage& storage, std::string_view ns, const Disks& disks) {
  std::vector<std::string> sentences;
  fault.afterwards = "";
  const Disks kept = Having(disks, Fate::kTrashed);
  if (const auto& trash = storage.facts->trash; trash && !kept.empty()) {
    sentences.push_back(DescribeKeeping(storage, *trash, ns, kept, kept.size() == disks.size()));
    const std::string_view which = kept.size() == 1 ? NameOf(*kept.front().claim) : "--all";
    fault.afterwards = Concat("To undo: ", AsCode(RestoreCommand(ns, which)), ".");
    for (const Disk& disk : kept) fault.trashed_claims.push_back(disk.claim);
  }
  if (const Disks erased = Having(disks, Fate::kErased); !erased.empty())
    sentences.push_back(DescribeFinalLoss(erased, erased.size() == disks.size()));
  if (const Disks unknown = Having(disks, Fate::kUnknown); !unknown.empty()) {
    sentences.push_back(Concat("Whether the data", unknown.size() == disks.size() ? "" : " of " + NameDisks(unknown),
                               " can be brought back depends on its PV and the trash, and the PV was not read."));
  }
  fault.fate = Join(sentences, " ");
  return fault;
}

}  // namespace stateguard
