#include "model/condition.h"

#include <fmt/ranges.h>

#include <charconv>

#include "base/text.h"

namespace mlassay {
namespace {

Expr read_expression(const Json& json) {
    if (json.is_number_integer()) return {"number", {}, json.get<std::int64_t>()};
    if (json.is_number()) return {"number", {}, json.get<double>()};
    if (json.at(0) == "input") return {"input", {}, json.at(1).get<std::string>()};
    Expr expression{json.at(0), {}, {}};
    for (std::size_t i = 1; i < json.size(); ++i) expression.operands.push_back(read_expression(json[i]));
    return expression;
}

}  // namespace

Spot read_spot(const Json& json) { return {{json.at(0), json.at(1)}, json.at(2)}; }

Condition read_condition(const Json& json) {
    const Json& expression = json.at("expression");
    return {read_spot(json.at("site")),
            json.at("kind"),
            json.at("outcome"),
            json.at("positive"),
            json.at("precondition"),
            json.at("variables"),
            expression.is_null() ? std::nullopt : std::optional(read_expression(expression)),
            json.at("texts"),
            json.at("numbers"),
            member(json, "subject").is_number() ? std::optional(json.at("subject").get<double>()) : std::nullopt,
            json.at("exact"),
            json.at("letter_case"),
            json.at("on_text")};
}

std::string input_name(const std::vector<std::size_t>& path) { return fmt::format("{}", fmt::join(path, "/")); }

std::optional<Site> find_input(const Case& whole, const std::string& name) {
    Site site;
    const Value* value = nullptr;
    for (const std::string& step : split(name, '/')) {
        std::size_t index = SIZE_MAX;
        std::from_chars(step.data(), step.data() + step.size(), index);
        if (index >= (value == nullptr ? whole.inputs.size() : value->items.size())) return std::nullopt;
        const auto* record = value == nullptr ? nullptr : site.domain->as<Record>();
        if (record != nullptr && !record->fields[index].name.empty()) site.name = record->fields[index].name;
        site.domain = value == nullptr ? whole.inputs[index].domain.get() : &item_domain(*site.domain, *value, index);
        value = value == nullptr ? &whole.inputs[index].value : &value->items[index];
        site.path.push_back(index);
    }
    return site;
}

}  // namespace mlassay
