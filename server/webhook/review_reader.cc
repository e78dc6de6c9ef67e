#include "server/webhook/review_reader.h"

#include <simdjson.h>

#include "policies/values/text.h"
#include "server/webhook/pooled_parser.h"

namespace stateguard {
namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

size_t PunctuationIn(const std::string& body) {
  return static_cast<size_t>(
      std::ranges::count_if(body, [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; }));
}

// Escapes can inflate a review to any size, but it holds two objects of at most 3 MiB each, and so no more punctuation
// than that.
void RefuseDenseBody(const std::string& body) {
  constexpr size_t kMaxMarks = 6'500'000;
  if (body.size() > kMaxMarks && PunctuationIn(body) > kMaxMarks)
    throw BadReview(413, "the body has more values than any review");
}

element ParseBody(const std::string& body, simdjson::dom::parser& parser) {
  // Go writes a float below 1e21 as a plain integer.
  parser.number_as_string(true);
  element root;
  auto error = parser.max_depth() == kMaxDepth + 1 ? simdjson::SUCCESS : parser.allocate(body.size(), kMaxDepth + 1);
  if (error == simdjson::SUCCESS) error = parser.parse(body).get(root);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR)
    throw BadReview(400, Concat("the body is nested deeper than ", std::to_string(kMaxDepth), " levels"));
  if (error != simdjson::SUCCESS)
    throw BadReview(400, Concat("the body is not JSON: ", simdjson::error_message(error)));
  return root;
}

class Copier {
 public:
  [[nodiscard]] size_t copied() const { return copied_; }

  // Copies the whole value if `projection` is null.
  Json Copy(element value, const Projection* projection) {
    if (++copied_ > kMaxGuardedValues)
      throw BadReview(413, Concat("the guarded fields hold more than ", std::to_string(kMaxGuardedValues), " values"));
    switch (value.type()) {
      case element_type::OBJECT: return CopyMembers(value.get_object().value_unsafe(), projection);
      case element_type::ARRAY: return CopyItems(value.get_array().value_unsafe());
      case element_type::STRING: return value.get_string().value_unsafe();
      case element_type::INT64: return value.get_int64().value_unsafe();
      case element_type::UINT64: return value.get_uint64().value_unsafe();
      case element_type::DOUBLE: return value.get_double().value_unsafe();
      case element_type::BOOL: return value.get_bool().value_unsafe();
      case element_type::BIGINT: return ParseJson(value.get_bigint().value_unsafe()).value_or(Json());
      case element_type::NULL_VALUE: break;
    }
    return nullptr;
  }

 private:
  Json CopyMembers(simdjson::dom::object members, const Projection* projection) {
    Json::object_t copy;
    for (const auto [name, member] : members) {
      const Projection* kept = projection == nullptr ? nullptr : projection->Find(name);
      if (projection == nullptr || kept != nullptr)
        copy.insert_or_assign(copy.end(), std::string(name), Copy(member, kept));
    }
    return copy;
  }

  Json CopyItems(simdjson::dom::array items) {
    if (items.size() > kMaxListItems)
      throw BadReview(413, Concat("a guarded list has more than ", std::to_string(kMaxListItems), " items"));
    Json::array_t copy;
    copy.reserve(items.size());
    for (const element item : items) copy.push_back(Copy(item, nullptr));
    return copy;
  }

  size_t copied_ = 0;
};

// Reports whether two values are written the same in every field of `projection`. It may return false for equal values.
bool AreAlike(element a, element b, const Projection* projection) {
  if (a.type() != b.type()) return false;
  if (a.is_string()) return a.get_string().value_unsafe() == b.get_string().value_unsafe();
  if (a.is_array()) {
    const simdjson::dom::array left = a.get_array().value_unsafe();
    const simdjson::dom::array right = b.get_array().value_unsafe();
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](element x, element y) { return AreAlike(x, y, nullptr); });
  }
  if (!a.is_object()) return Same(Copier().Copy(a, nullptr), Copier().Copy(b, nullptr));
  const simdjson::dom::object left = a.get_object().value_unsafe();
  const simdjson::dom::object right = b.get_object().value_unsafe();
  const auto is_skipped = [&](std::string_view name) {
    return projection != nullptr && projection->Find(name) == nullptr;
  };
  for (auto x = left.begin(), y = right.begin();; ++x, ++y) {
    while (x != left.end() && is_skipped(x.key())) ++x;
    while (y != right.end() && is_skipped(y.key())) ++y;
    if (x == left.end() || y == right.end()) return x == left.end() && y == right.end();
    if (x.key() != y.key() ||
        !AreAlike(x.value(), y.value(), projection == nullptr ? nullptr : projection->Find(x.key())))
      return false;
  }
}

using Field = simdjson::simdjson_result<element>;

std::string TextOf(Field field) {
  std::string_view text;
  return field.get(text) == simdjson::SUCCESS ? std::string(text) : "";
}

Edit ReadEnvelope(Field request) {
  Edit edit;
  edit.group = TextOf(request["resource"]["group"]);
  edit.version = TextOf(request["resource"]["version"]);
  edit.resource = TextOf(request["resource"]["resource"]);
  edit.subresource = TextOf(request["subResource"]);
  if (edit.resource.empty()) edit.group = TextOf(request["kind"]["group"]);
  edit.kind = TextOf(request["kind"]["kind"]);
  edit.ns = TextOf(request["namespace"]);
  edit.name = TextOf(request["name"]);
  edit.user.name = TextOf(request["userInfo"]["username"]);
  if (bool dry_run = false; request["dryRun"].get(dry_run) == simdjson::SUCCESS) edit.dry_run = dry_run;
  return edit;
}

// Reports whether the workload may run a known engine, or mounts a PVC that all its pods share.
bool MayRunEngine(Field workload, const EngineTable& engines) {
  const auto has = [](Field field, const auto& passes) {
    std::string_view text;
    return field.get(text) == simdjson::SUCCESS && passes(text);
  };
  const Field pod = workload["spec"]["template"]["spec"];
  if (simdjson::dom::array volumes; pod["volumes"].get(volumes) == simdjson::SUCCESS) {
    for (const element volume : volumes) {
      if (volume["persistentVolumeClaim"].is_object()) return true;
    }
  }
  simdjson::dom::array containers;
  if (pod["containers"].get(containers) != simdjson::SUCCESS) return false;
  for (const element container : containers) {
    if (has(container["image"], [&](std::string_view image) { return engines.MayBeImage(image); })) return true;
    simdjson::dom::array env;
    if (container["env"].get(env) != simdjson::SUCCESS) continue;
    for (const element variable : env) {
      if (has(variable["name"], [&](std::string_view name) { return engines.MayBeVariable(name); })) return true;
    }
  }
  return false;
}

// For any other image, the pod template matters only if the edit changes who runs where on which files, or if a pod is
// not ready. A new image, variable or annotation for a healthy workload is the common case, and needs no copy.
bool MayAffectFiles(Field before, Field after) {
  const auto alike = [](Field a, Field b) {
    if (a.error() != simdjson::SUCCESS || b.error() != simdjson::SUCCESS) return a.error() == b.error();
    return AreAlike(a.value_unsafe(), b.value_unsafe(), nullptr);
  };
  const auto count = [&](const char* field) {
    int64_t value = 0;
    return before["status"][field].get(value) == simdjson::SUCCESS ? value : 0;
  };
  if (count("readyReplicas") < count("replicas")) return true;
  const Field old_pod = before["spec"]["template"]["spec"];
  const Field new_pod = after["spec"]["template"]["spec"];
  for (const char* field : {"securityContext", "nodeSelector", "nodeName", "affinity", "tolerations", "volumes"}) {
    if (!alike(old_pod[field], new_pod[field])) return true;
  }
  simdjson::dom::array olds;
  simdjson::dom::array news;
  if (old_pod["containers"].get(olds) != simdjson::SUCCESS || new_pod["containers"].get(news) != simdjson::SUCCESS)
    return false;
  return !std::equal(olds.begin(), olds.end(), news.begin(), news.end(), [&](element a, element b) {
    return std::ranges::all_of(std::array{"securityContext", "resources", "volumeMounts"},
                               [&](const char* field) { return alike(a[field], b[field]); });
  });
}

// Returns the fields to copy, or null if the update changes no guarded field. Most do not, and finding that out here
// saves building either object.
const Projection* WhatMatters(Field request, const Reads& reads, const EngineTable& engines, const Edit& edit) {
  const Field before = request["oldObject"];
  const Field after = request["object"];
  if (edit.operation != Operation::kUpdate || !edit.subresource.empty() || !before.is_object() || !after.is_object())
    return &reads.Of(edit.operation);
  if (reads.guarded_of_engines &&
      (MayRunEngine(before, engines) || MayRunEngine(after, engines) || MayAffectFiles(before, after)) &&
      !AreAlike(before.value_unsafe(), after.value_unsafe(), &*reads.guarded_of_engines))
    return &reads.Of(edit.operation);
  return AreAlike(before.value_unsafe(), after.value_unsafe(), &reads.guarded) ? nullptr
                                                                               : &reads.update_without_engines;
}

const Projection& OptionsThatMatter() {
  static const Projection kOptions = [] {
    Projection options;
    for (const char* name : {"fieldManager", "orphanDependents", "propagationPolicy"})
      options.Add(FieldPath::Parse(name));
    return options;
  }();
  return kOptions;
}

// The trash has to see every write to a PV that it keeps, even one that changes nothing, and the disk of a new PV.
bool ConcernsTrash(Field request, const Edit& edit) {
  if (!edit.IsOf(VolumeType()) || !edit.subresource.empty()) return false;
  return edit.operation == Operation::kCreate ||
         (edit.operation == Operation::kUpdate &&
          request["oldObject"]["metadata"]["labels"][kTrashedLabel].is_string());
}

bool ChangesSpec(Field request) {
  const Field before = request["oldObject"]["spec"];
  const Field after = request["object"]["spec"];
  if (!before.is_object() || !after.is_object()) return before.is_object() != after.is_object();
  return !AreAlike(before.value_unsafe(), after.value_unsafe(), nullptr);
}

// Copies the whole objects if `projection` is null. Returns the number of values.
size_t ReadObjects(Field request, const Projection* projection, Edit& edit) {
  Copier copier;
  const auto copy = [&](Field field, const Projection* kept) {
    return field.error() == simdjson::SUCCESS ? copier.Copy(field.value_unsafe(), kept) : Json();
  };
  const auto object = [&](const char* name) {
    if (!request[name].is_object())
      throw BadReview(400, Concat("request.", name, " must be an object in a review of ", NameOf(edit.operation)));
    return copy(request[name], edit.subresource.empty() ? projection : nullptr);
  };
  if (edit.operation != Operation::kCreate) edit.old_object = object("oldObject");
  if (edit.operation != Operation::kDelete) edit.new_object = object("object");
  edit.options = copy(request["options"], &OptionsThatMatter());
  for (const Json& group : copy(request["userInfo"]["groups"], nullptr)) edit.user.groups.emplace_back(Text(group));
  // A collection delete names no object.
  if (edit.name.empty()) edit.name = NameOf(edit.latest());
  return copier.copied();
}

}  // namespace

Edit ReadWholeEdit(const std::string& body, const Catalog& catalog) {
  static const Projection kAllButManagedFields = [] {
    Projection all;
    for (const char* path : {"apiVersion", "kind", "spec", "status"}) all.Add(FieldPath::Parse(path));
    for (const char* key : {"name", "namespace", "uid", "generation", "labels", "annotations", "ownerReferences",
                            "creationTimestamp", "deletionTimestamp"})
      all.Add(FieldPath::Parse("metadata").Field(key));
    return all;
  }();
  PooledParser loan(body.size());
  const Field request = ParseBody(body, loan.parser())["request"];
  Edit edit = ReadEnvelope(request);
  edit.operation = static_cast<Operation>(std::ranges::find(kOperationNames, TextOf(request["operation"])) -
                                          kOperationNames.begin());
  if (const GuardedKind* guarded = catalog.KindOf(edit); guarded != nullptr && !guarded->match.type.namespaced)
    edit.ns.clear();
  ReadObjects(request, &kAllButManagedFields, edit);
  return edit;
}

// A punctuation mark costs the parser 24 bytes. A guarded value is copied, given its defaults, and paired with its
// other side, which `scripts/bench lists` shows to take up to 800 bytes. Texts are copied about as often.
size_t MemoryForReview(const std::string& body) {
  const size_t marks = PunctuationIn(body);
  return (marks * 24) + (std::min(marks, kMaxGuardedValues) * 800) + (body.size() * 4);
}

Review ReadReview(const std::string& body, const Catalog& catalog) {
  RefuseDenseBody(body);
  PooledParser loan(body.size());
  const element root = ParseBody(body, loan.parser());
  if (TextOf(root["kind"]) != "AdmissionReview" || TextOf(root["apiVersion"]) != "admission.k8s.io/v1") {
    throw BadReview(400, "the body is not an AdmissionReview of admission.k8s.io/v1");
  }
  const Field request = root["request"];
  Review review{TextOf(request["uid"]), ReadEnvelope(request)};
  if (review.uid.empty()) throw BadReview(400, "request.uid is missing");
  const std::string operation = TextOf(request["operation"]);
  if (operation == "CONNECT") return review;
  review.edit.operation =
      static_cast<Operation>(std::ranges::find(kOperationNames, operation) - kOperationNames.begin());
  if (review.edit.operation > Operation::kDelete)
    throw BadReview(400, "request.operation must be CREATE, UPDATE, DELETE or CONNECT");
  review.guarded = catalog.KindOf(review.edit);
  if (review.guarded == nullptr) return review;
  // A request about a Namespace also gives that Namespace's name in `request.namespace`.
  if (!review.guarded->match.type.namespaced) review.edit.ns.clear();
  review.changes_spec =
      review.edit.operation != Operation::kUpdate || (catalog.settings().history && ChangesSpec(request));
  if (ConcernsTrash(request, review.edit)) {
    review.changes_something = true;
    review.values = ReadObjects(request, nullptr, review.edit);
    return review;
  }
  const Reads& reads = review.guarded->reads(review.edit.user.IsServiceAccount());
  const Projection* projection = WhatMatters(request, reads, catalog.engines(), review.edit);
  review.changes_something = projection != nullptr;
  if (projection != nullptr) review.values = ReadObjects(request, projection, review.edit);
  return review;
}

}  // namespace stateguard
