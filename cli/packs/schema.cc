#include <iostream>

#include "cli/packs/command.h"
#include "cli/packs/format_reference.h"
#include "policies/cases/cases.h"
#include "policies/load/pack.h"
#include "policies/values/text.h"

namespace stateguard {
namespace {

class SchemaWriter {
 public:
  Json Document(std::string_view root) {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", Concat("stateguard ", root)}};
    schema["allOf"] = Json::array({Reference(root)});
    if (root == "pack")
      schema["allOf"][0] = {{"if", {{"required", {"extends"}}}}, {"then", OfHeir()}, {"else", Reference(root)}};
    if (root == "cases")
      schema["allOf"][0] = {
          {"if", {{"required", {"fixtures"}}}}, {"then", OfCasesWithFixtures()}, {"else", Reference(root)}};
    // In an outcome, null takes away what the volume has set for all its outcomes.
    if (definitions_.contains("outcome")) {
      for (Json& property : definitions_["outcome"]["properties"]) property = Either(property, {{"type", "null"}});
    }
    schema["definitions"] = definitions_;
    return schema;
  }

 private:
  static Json Either(const Json& one, const Json& other) { return {{"anyOf", Json::array({one, other})}}; }

  Json OfType(std::string_view type, const Key& key) {
    if (type.ends_with("[]")) {
      const Json item = OfType(type.substr(0, type.size() - 2), key);
      return Either({{"type", "array"}, {"items", item}}, item);
    }
    if (type.starts_with('{'))
      return {{"type", "object"}, {"additionalProperties", OfType(type.substr(1, type.size() - 2), key)}};
    if (!key.choices.empty()) {
      Json choices = key.choices;
      // YAML 1.1 reads an unquoted `off` as false.
      if (Contains(key.choices, "off")) choices.push_back(false);
      return {{"enum", choices}};
    }
    if (type == "any") return Json::object();
    if (type == "map") return {{"type", "object"}};
    if (type == "string" || type == "boolean" || type == "integer") return {{"type", type}};
    if (type == "alternative") return OfType("condition[]", key);
    if (type == "operand") return Either({{"type", Json::array({"string", "number", "boolean"})}}, Reference(type));
    // Each of these types may be written as a name, or has a short form.
    const bool may_be_text = Contains(std::array{"claim", "condition", "items", "outcome", "place"}, type);
    return may_be_text ? Either({{"type", "string"}}, Reference(type)) : Reference(type);
  }

  Json OfKeys(const Keys& keys) {
    Json schema = {{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
    for (const Key& key : keys) {
      Json& property = schema["properties"][std::string(key.name)] = OfType(key.type, key);
      property["description"] = key.doc;
      if (key.required) schema["required"].push_back(key.name);
    }
    return schema;
  }

  // A pack that extends another gives only what differs, so its items may lack any key, or set it to null.
  Json OfHeir() {
    Keys keys = PackKeys();
    for (Key& key : keys) {
      if (Contains(std::array{"volumes", "policies"}, key.name)) key.type = "map[]";
      if (Contains(std::array{"engine", "quorum", "busy"}, key.name)) key.type = "any";
      if (Contains(std::array{"conditions", "lookups", "scopes"}, key.name)) key.type = "{any}";
    }
    return OfKeys(keys);
  }

  // A fixture can stand for any value.
  Json OfCasesWithFixtures() {
    Json schema = OfKeys(CasesKeys());
    Json one_case = OfKeys(CaseKeys());
    for (const Key& key : CaseKeys()) {
      if (key.choices.empty()) one_case["properties"][std::string(key.name)] = {{"description", key.doc}};
    }
    for (const char* key : {"object", "cluster"}) schema["properties"][key] = true;
    schema["properties"]["cases"]["additionalProperties"] = Either({{"type", "array"}, {"items", one_case}}, one_case);
    return schema;
  }

  // The keys that a policy may have depend on its rule.
  Json OfPolicy() {
    Json schema = OfKeys(PolicyKeys());
    schema.erase("additionalProperties");
    for (const RuleKind& kind : RuleKinds()) {
      Json own = OfKeys(kind.keys);
      for (const Key& key : PolicyKeys()) own["properties"][std::string(key.name)] = true;
      own["description"] = kind.doc;
      schema["allOf"].push_back(
          {{"if", {{"properties", {{"rule", {{"const", kind.name}}}}}, {"required", {"rule"}}}}, {"then", own}});
    }
    return schema;
  }

  Json Reference(std::string_view name) {
    for (const Shape& shape : Shapes()) {
      if (shape.name != name || !definitions_.emplace(name, nullptr).second) continue;
      definitions_[std::string(name)] = name == "policy" ? OfPolicy() : OfKeys(shape.keys);
      if (Contains(std::array{"outcome", "engine", "quorum", "busy"}, name))
        definitions_[std::string(name)].erase("additionalProperties");
    }
    return {{"$ref", Concat("#/definitions/", name)}};
  }

  Json definitions_ = Json::object();
};

}  // namespace

int Run(const SchemaCommand& command) {
  if (command.markdown) {
    PrintFormatReference();
  } else if (command.built_in) {
    PrintBuiltInReference();
  } else {
    std::cout << Dump(SchemaWriter().Document(command.format), 1) << "\n";
  }
  return kExitOk;
}

}  // namespace stateguard
