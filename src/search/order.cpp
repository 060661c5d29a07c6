#include "search/order.h"

#include <cmath>
#include <limits>

#include "base/text.h"
#include "base/visit.h"

namespace mlassay {
namespace {

// Wide enough to hold any 64-bit integer exactly, where the platform has such a type.
using Rank = std::vector<long double>;

int decimals_of(double real, int width) {
    constexpr int kMost = 17;
    int decimals = 0;
    const auto suffices = [&](double scale) { return round_to_width(std::round(real * scale) / scale, width) == real; };
    while (decimals < kMost && !suffices(std::pow(10.0, decimals))) ++decimals;
    return decimals;
}

void append_rank(const Domain& domain, const Value& value, Rank& rank) {
    match(
        domain.shape,
        [&](const Ints&) {
            rank.insert(rank.end(),
                        {std::abs(static_cast<long double>(value.integer())), value.integer() < 0 ? 1.0L : 0.0L});
        },
        [&](const Floats& floats) {
            const double real = std::isnan(value.real()) ? -std::numeric_limits<double>::infinity() : value.real();
            const int oddness = std::isfinite(real) ? decimals_of(real, floats.width)
                                                    : 100 + static_cast<int>(std::isnan(value.real()));
            rank.insert(rank.end(), {static_cast<long double>(oddness), std::abs(real), real < 0 ? 1.0L : 0.0L});
        },
        [&](const Texts&) {
            for (const char32_t letter : decode_utf8(value.text())) rank.push_back(letter == 'a' ? 0 : letter + 1);
        },
        [&](const Words& words) {
            rank.push_back(static_cast<long double>(
                words.vocabulary->position(value.text()).value_or(words.vocabulary->entries().size())));
        },
        [&](const List&) { rank.push_back(static_cast<long double>(value.items.size())); }, [](const Record&) {},
        [&](const auto&) { rank.push_back(static_cast<long double>(value.index())); });
    for (std::size_t i = 0; i < value.items.size(); ++i)
        append_rank(item_domain(domain, value, i), value.items[i], rank);
}

Rank rank_of(const Case& whole) {
    Rank rank;
    for (const Input& input : whole.inputs) append_rank(*input.domain, input.value, rank);
    return rank;
}

}  // namespace

bool is_simpler(const Case& left, const Case& right) {
    const Rank first = rank_of(left);
    const Rank second = rank_of(right);
    return first.size() != second.size() ? first.size() < second.size() : first < second;
}

}  // namespace mlassay
