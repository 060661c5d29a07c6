#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>

namespace mlassay {

/// Where a notebook has a line of its code.
struct CellLine {
    int cell = 0;  // from 1, counting every cell
    int line = 0;
    int file_line = 0;      // in the saved JSON
    bool is_added = false;  // by mlassay, before that line
};

/// A line of a file whose path is relative to the project. A notebook's lines are counted through all its code.
struct Place {
    std::string file;
    int line = 0;
    CellLine in_cell = {};  // set by `CellPlaces`, for what is shown

    bool operator==(const Place& other) const { return line == other.line && file == other.file; }
    auto operator<=>(const Place& other) const { return std::tie(file, line) <=> std::tie(other.file, other.line); }
    [[nodiscard]] int shown_line() const { return in_cell.cell > 0 ? in_cell.line : line; }
    /// For tools that know nothing of cells.
    [[nodiscard]] int file_line() const { return in_cell.cell > 0 ? in_cell.file_line : line; }
    [[nodiscard]] std::string text() const {
        const std::string cell = in_cell.cell > 0 ? ":cell " + std::to_string(in_cell.cell) : "";
        return line > 0 ? file + cell + ":" + std::to_string(shown_line()) : file;
    }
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
