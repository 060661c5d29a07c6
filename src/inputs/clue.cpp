#include "inputs/clue.h"

#include "base/text.h"

namespace mlassay {
namespace {

std::vector<Clue> read_clue_list(const Json& list);

Clue read_clue(const Json& json) {
    using Words = std::vector<std::string>;
    Clue clue{.names = json.at("names"),
              .is_required = member_or(json, "required", true),
              .stars = member_or(json, "stars", 0),
              .types = member_or(json, "types", Words()),
              .choices = member_or(json, "choices", std::vector<Json>()),
              .traits = member_or(json, "traits", std::set<std::string>()),
              .literals = member_or(json, "literals", std::vector<Json>()),
              .passed_defaults = member_or(json, "passed_defaults", std::vector<Json>()),
              .examples = member_or(json, "examples", std::vector<Json>()),
              .makers = member_or(json, "makers", std::vector<Json>()),
              .divisors = member_or(json, "divisors", Shape()),
              .axes = member_or(json, "axes", Words()),
              .dtype = text_member(json, "dtype"),
              .length = member_or<std::size_t>(json, "length", 0),
              .call_arguments = member_or<std::size_t>(json, "call_arguments", 0),
              .attributes = read_clue_list(member(json, "attributes")),
              .keys = read_clue_list(member(json, "keys")),
              .parts = read_clue_list(member(json, "parts")),
              .element = read_clue_list(member(json, "element"))};
    if (json.contains("default") && !is_a(json.at("default"), "unknown"))
        clue.default_value.emplace(json.at("default"));
    for (const Json& line : member(json, "lines")) clue.lines.push_back({line.at(0), line.at(1)});
    for (const Json& one : member(json, "classes"))
        clue.classes.push_back({one.at("class"), one.at("is_layer"), read_clue_list(one.at("parameters"))});
    return clue;
}

std::vector<Clue> read_clue_list(const Json& list) {
    std::vector<Clue> clues;
    for (const Json& one : list) clues.push_back(read_clue(one));
    return clues;
}

}  // namespace

bool Clue::is_hinted(std::string_view type) const { return has(types, type); }

void for_each_clue(std::vector<Clue>& clues, const std::function<void(Clue&)>& visit) {
    for (Clue& clue : clues) {
        visit(clue);
        for (std::vector<Clue>* inner : {&clue.attributes, &clue.keys, &clue.parts, &clue.element})
            for_each_clue(*inner, visit);
        for (ClassClue& type : clue.classes) for_each_clue(type.parameters, visit);
    }
}

bool Clues::names_its_batch() const {
    if (call.empty() || call[0].axes.empty()) return false;
    const std::string first = ascii_lower(call[0].axes[0]);
    return is_one_of(first, {"b", "bs", "bsz"}) || first.starts_with("batch");
}

Clues read_clues(const Json& reply) {
    return {text_member(reply, "name"),
            text_member(reply, "framework"),
            text_member(reply, "family"),
            read_clue_list(member(reply, "constructor")),
            read_clue_list(member(reply, "call")),
            member_or(reply, "shapes", std::vector<Shape>()),
            member_or(reply, "assigned", std::set<std::string>())};
}

}  // namespace mlassay
