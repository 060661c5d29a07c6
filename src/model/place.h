#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mlassay {

/// A line of a file whose path is relative to the project.
struct Place {
    std::string file;
    int line = 0;

    auto operator<=>(const Place&) const = default;
    [[nodiscard]] std::string text() const { return line > 0 ? file + ":" + std::to_string(line) : file; }
};

enum class Severity : std::uint8_t { error, warning, note };

constexpr std::string_view name_of(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

/// A fault in what the user told mlassay, as opposed to a finding in their program.
struct Problem {
    enum class Topic : std::uint8_t { annotation, setting };

    Place place;
    std::string message;  // with the remedy
    Severity severity = Severity::error;
    Topic topic = Topic::annotation;

    auto operator<=>(const Problem&) const = default;
};

/// A wrong or impossible annotation.
class AnnotationError : public std::runtime_error {
public:
    AnnotationError(Place place, const std::string& message) : std::runtime_error(message), place_(std::move(place)) {}

    [[nodiscard]] Problem problem() const { return {place_, what()}; }

private:
    Place place_;
};

}  // namespace mlassay
