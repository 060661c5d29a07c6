#include "model/constraint_reader.h"

#include <cmath>
#include <limits>

namespace mlassay {

std::optional<double> ConstraintReader::real(const std::string& name) const {
    const Json& field = (*this)[name];
    if (field.is_null()) return std::nullopt;
    if (field.is_number()) return field.get<double>();
    if (field == "inf" || field == "-inf") return std::stod(field.get<std::string>());
    fail("{} must be a number, not {}", name, field.is_string() ? field.get<std::string>() : to_text(field));
}

std::optional<std::int64_t> ConstraintReader::integer(const std::string& name) const {
    if ((*this)[name].is_number_integer()) return (*this)[name].get<std::int64_t>();
    const std::optional<double> number = real(name);
    if (!number) return std::nullopt;
    if (std::isinf(*number)) return std::nullopt;
    if (*number != std::floor(*number)) fail("{} must be an integer, not {}: round it, or use `floats`", name, *number);
    // Values within 64 bits are still valid ones.
    if (*number >= 0x1.0p63 && name.starts_with("max")) return std::numeric_limits<std::int64_t>::max();
    if (*number <= -0x1.0p63 && name.starts_with("min")) return std::numeric_limits<std::int64_t>::min();
    if (std::abs(*number) >= 0x1.0p63) fail("{} needs more than 64 bits: list the values with `froms`", name);
    return static_cast<std::int64_t>(*number);
}

bool ConstraintReader::flag(const std::string& name) const {
    const Json& field = (*this)[name];
    if (!field.is_null() && !field.is_boolean()) fail("{} must be True or False", name);
    return field == true;
}

Ints ConstraintReader::bounds(const std::string& suffix, std::int64_t least, std::int64_t span) const {
    using Limits = std::numeric_limits<std::int64_t>;
    const std::int64_t min = integer("min" + suffix).value_or(least);
    const std::int64_t max = integer("max" + suffix).value_or(std::min(min, Limits::max() - span) + span);
    if (min > max) fail("min{0}={1} is above max{0}={2}, so there is no value: swap or widen them", suffix, min, max);
    return {min, max};
}

std::pair<std::size_t, std::size_t> ConstraintReader::sizes(const std::string& suffix, int least, int span) const {
    constexpr std::int64_t kLongest = 1'000'000;
    const Ints range = bounds(suffix, least, span);
    if (range.min < 0) fail("min{}={} is negative: use 0 or more", suffix, range.min);
    if (range.min > kLongest) fail("min{} is above the limit of {}: use an array or a generator", suffix, kLongest);
    return {range.min, std::min(range.max, kLongest)};
}

DomainPtr ConstraintReader::nested(const Json& description) const {
    return parse_constraint(description, place_, context_, depth_ + 1);
}

DomainPtr ConstraintReader::nested_constraint(const std::string& name) const {
    if (!is_constraint((*this)[name])) {
        const std::string text = parse_constant((*this)[name]).text;
        fail("{} must be a constraint, not {}: write `froms([{}])` for that one value", name, text, text);
    }
    return nested((*this)[name]);
}

void ConstraintReader::warn(std::string message) const {
    context_.warnings.push_back({place_, std::move(message), Severity::warning});
}

}  // namespace mlassay
