#include "services/answer_form.h"

#include <fmt/format.h>

#include <cmath>

#include "base/json_text.h"
#include "base/text.h"

namespace mlassay {
namespace {

/// Null unless it is a number, in quotes or not.
Json as_number(const Json& value) {
    Json number = value.is_string() ? parse_shallow_json(value.get<std::string>()) : value;
    return number.is_number() ? number : Json();
}

bool may_be_enum(const Json& value) {
    return value.is_string() && value == ascii_upper(value) && value != ascii_lower(value);
}

/// Where a field had several values, the one that allows the most forms is kept as its example.
int breadth_of(const Json& value) {
    if (value.is_null() || (value.is_string() && value.get_ref<const std::string&>().empty())) return 0;
    if (value.is_number_integer() || may_be_enum(value)) return 1;
    return value.is_string() && !as_number(value).is_null() ? 2 : 3;
}

void merge(Json& example, const Json& legal) {
    if (legal.is_object() && (example.is_null() || example.is_object())) {
        if (example.is_null()) example = Json::object();
        for (const auto& [name, field] : legal.items()) merge(example[name], field);
    } else if (legal.is_array() && (example.is_null() || example.is_array())) {
        if (example.is_null()) example = Json::array({nullptr});
        for (const Json& item : legal) merge(example[0], item);
    } else if (breadth_of(legal) > breadth_of(example)) {
        example = legal;
    }
}

std::string camel_case(const std::string& name) {
    std::string joined;
    for (const std::string& word : split(name, '_'))
        joined += joined.empty() || word.empty() ? word : ascii_upper(word.substr(0, 1)) + word.substr(1);
    return joined;
}

}  // namespace

void AnswerForm::learn(const Json& legal) {
    // A stream's messages are recorded as one.
    for (const Json& message : legal.is_array() ? legal : Json::array({legal})) merge(example_, message);
}

std::string AnswerForm::conform(Json& answer) const {
    if (!example_.is_object()) return "";
    if (const std::optional<std::string> misfit = conform(answer, example_))
        return misfit->substr(misfit->starts_with('.') ? 1 : 0);
    // An answer in a wrapper, or that of another call, would read as an empty one.
    std::string stranger;
    for (const auto& [name, value] : answer.items()) {
        if (example_.contains(name) || name == "error") return "";
        if (value.is_structured() && stranger.empty()) stranger = name;
    }
    return stranger;
}

std::optional<std::string> AnswerForm::conform(Json& value, const Json& example) const {
    if (example.is_null()) return std::nullopt;
    if (!example.is_structured()) return conform_scalar(value, example) ? std::nullopt : std::optional<std::string>("");
    if (value.type() != example.type()) return "";
    if (value.is_array()) {
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (const auto misfit = conform(value[i], example[0])) return fmt::format("[{}]{}", i, *misfit);
        }
        return std::nullopt;
    }
    Json fields = Json::object();
    for (const auto& [name, field] : value.items()) {
        if (is_protobuf_ && field.is_null()) continue;
        const std::string own = is_protobuf_ && example.contains(camel_case(name)) ? camel_case(name) : name;
        if (const auto misfit = conform(fields[own] = field, member(example, own)))
            return fmt::format(".{}{}", name, *misfit);
    }
    value = std::move(fields);
    return std::nullopt;
}

bool AnswerForm::conform_scalar(Json& value, const Json& example) const {
    constexpr double kLargestExact = 0x1p53;
    const bool is_enum = is_protobuf_ && may_be_enum(example);
    const Json number = as_number(value);
    if (number.is_null() || (!example.is_number() && !is_enum)) {
        // A 64-bit integer is written in quotes, and may be read without.
        if (value.is_number() && !as_number(example).is_null()) value = to_text(value);
        return value.type() == example.type() && (!is_enum || may_be_enum(value));
    }
    const double real = number;
    const bool is_whole = real == std::floor(real) && std::abs(real) < kLargestExact;
    value = is_whole && !example.is_number_float() ? Json(static_cast<std::int64_t>(real)) : number;
    return is_whole || !is_enum;
}

}  // namespace mlassay
