#include "services/steps/request_options.h"

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {

void add_if_asked(Json& node, const Json& step, const Asked& asked) {
    const Json& given = asked.at(step.at("if"));
    const auto is_given = [&](const Json& one) { return given.is_array() ? has(given, one) : given == one; };
    if (node.is_object() && std::ranges::any_of(step.at("has"), is_given)) node.update(step.at("fields"));
}

void keep_those_asked(Json& node, const Json& step, const Asked& asked) {
    const auto listed_at = [&](const char* key) { return step.contains(key) ? asked.at(step.at(key)) : Json(); };
    const Json wanted = listed_at("among");
    const Json unwanted = listed_at("not_among");
    Json kept = Json::array();
    for (const Json& item : plain(node)) {
        const Json& name = plain(item.at(text_member(step, "field")));
        const bool is_any = wanted.empty() || has(wanted, "All") || has(wanted, "Default");
        if ((is_any || has(wanted, name)) && !has(unwanted, name)) kept.push_back(item);
    }
    if (kept.size() < plain(node).size()) node = std::move(kept);
}

void repeat_as_asked(Json& node, const Json& step, const Asked& asked) {
    constexpr std::size_t kMostRepeats = 128;
    const Json& wanted = asked.at(step.at("count"));
    const Json& inputs = asked.at(step.at("of"));
    const std::size_t each = wanted.is_number_unsigned() ? std::max<std::size_t>(wanted.get<std::size_t>(), 1) : 1;
    const std::size_t count =
        each * (inputs.is_array() && !inputs.empty() && !inputs[0].is_number() ? inputs.size() : 1);
    const Json first = plain(node).at(0);
    node = Json(std::min(count, kMostRepeats), first);
    for (std::size_t i = 0; i < node.size(); ++i) node[i][text_member(step, "index")] = i;
}

void replace_if_empty(Json& node, const Json& step, const Asked& asked) {
    const auto is_empty = [&](const Json& name) {
        return node.contains(name.get<std::string>()) && plain(node.at(name.get<std::string>())).empty();
    };
    if (asked.at(step.at("unless")).is_null() && std::ranges::all_of(step.at("lists"), is_empty))
        node = step.at("answer").at("value");
}

}  // namespace mlassay
