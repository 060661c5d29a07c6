#include "model/value.h"

#include <bit>
#include <cmath>

#include "base/hash.h"
#include "base/visit.h"

namespace mlassay {

std::string name_of_special(double real) {
    if (std::isnan(real)) return "nan";
    return real > 0 ? "inf" : "-inf";
}

std::uint64_t fingerprint(const Value& value) {
    std::uint64_t bits = match(
        value.atom, [](std::int64_t integer) { return static_cast<std::uint64_t>(integer); },
        [](double real) { return std::isnan(real) ? 1 : std::bit_cast<std::uint64_t>(real); },
        [](const std::string& text) { return hash_text(text); });
    bits = combine(bits, value.items.size());
    for (const Value& item : value.items) bits = combine(bits, fingerprint(item));
    return bits;
}

}  // namespace mlassay
