#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace mlassay {

using Atom = std::variant<std::int64_t, double, std::string>;

/// What the engine edits. It has meaning only beside its `Domain`, which says what the atom and the items are.
struct Value {
    Atom atom;
    std::vector<Value> items;

    [[nodiscard]] std::int64_t integer() const { return std::get<std::int64_t>(atom); }
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(integer()); }
    [[nodiscard]] double real() const { return std::get<double>(atom); }
    [[nodiscard]] const std::string& text() const { return std::get<std::string>(atom); }
};

inline Value indexed(std::size_t index, std::vector<Value> items = {}) {
    return {static_cast<std::int64_t>(index), std::move(items)};
}

/// "nan", "inf" or "-inf", which JSON has no numbers for.
std::string name_of_special(double real);

/// Equal for equal values, with NaN equal to itself.
std::uint64_t fingerprint(const Value& value);

}  // namespace mlassay
