#include "model/domain.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "base/visit.h"

namespace mlassay {
namespace {

using Values = std::vector<Value>;

/// Collects different values until there are enough.
class Collector {
public:
    explicit Collector(std::size_t most) : most_(most) {}

    [[nodiscard]] bool wants_more() const { return values_.size() < most_; }

    void add(Value value) {
        if (wants_more() && seen_.insert(fingerprint(value)).second) values_.push_back(std::move(value));
    }

    Values take() { return std::move(values_); }

private:
    std::size_t most_;
    Values values_;
    std::set<std::uint64_t> seen_;
};

void collect(const Ints& ints, Collector& out) {
    const std::int64_t origin = std::clamp<std::int64_t>(0, ints.min, ints.max);
    out.add({origin, {}});
    for (std::int64_t up = origin, down = origin; out.wants_more() && (up < ints.max || down > ints.min);) {
        if (up < ints.max) out.add({++up, {}});
        if (down > ints.min) out.add({--down, {}});
    }
}

void collect(const Floats& floats, Collector& out, std::size_t most) {
    const double origin = std::clamp(0.0, floats.min, floats.max);
    const double direction = floats.max > 0 ? 1 : -1;
    constexpr int kMostDecimals = 17;
    for (int decimals = 0; decimals <= kMostDecimals && out.wants_more(); ++decimals) {
        const double scale = std::pow(10.0, decimals);
        for (std::size_t step = 0; step <= most; ++step) {
            const double units = std::ceil(std::abs(origin) * scale) + static_cast<double>(step);
            const double real = round_to_width(direction * units / scale, floats.width) + 0.0;
            if (real >= floats.min && real <= floats.max) out.add({real, {}});
        }
    }
    out.add({origin, {}});
    for (const double special : floats.specials) out.add({special, {}});
}

void collect(const Texts& texts, Collector& out) {
    for (std::size_t length = texts.min; length <= texts.max && out.wants_more(); ++length) {
        std::u32string text(length, U'a');
        out.add({encode_utf8(text), {}});
        constexpr char32_t kManyLetters = 0x4E00;
        for (char32_t n = 1; length > 0 && out.wants_more(); ++n) {
            text.back() = n < 26 ? U'a' + n : kManyLetters + n;
            out.add({encode_utf8(text), {}});
        }
    }
}

/// Counts through the columns like an odometer.
void collect_product(const std::vector<const Values*>& columns, const Domain& whole, Collector& out) {
    constexpr int kMostMisses = 10'000;  // a keyed list has few valid rows among very many
    std::vector<std::size_t> digits(columns.size());
    for (int misses = 0; out.wants_more() && misses < kMostMisses;) {
        Value row;
        for (std::size_t i = 0; i < columns.size(); ++i) row.items.push_back((*columns[i])[digits[i]]);
        if (whole.as<Record>() != nullptr || contains(whole, row)) {
            out.add(std::move(row));
        } else {
            ++misses;
        }
        std::size_t place = 0;
        while (place < digits.size() && ++digits[place] == columns[place]->size()) digits[place++] = 0;
        if (place == digits.size()) return;
    }
}

void collect(const List& list, const Domain& whole, Collector& out, std::size_t most) {
    // A record's first field changes fastest, so its first values have different keys.
    const Values elements = first_values(*list.element, list.keyed ? std::max(most, list.min) : most);
    if (list.keyed) {
        out.add({{}, Values(elements.begin(), elements.begin() + static_cast<std::ptrdiff_t>(list.min))});
    }
    for (std::size_t length = list.min; length <= list.max && out.wants_more(); ++length) {
        if (list.keyed && length > elements.size()) break;
        collect_product(std::vector<const Values*>(length, &elements), whole, out);
    }
}

void collect(const Record& record, const Domain& whole, Collector& out, std::size_t most) {
    std::vector<Values> values;
    values.reserve(record.fields.size());
    std::vector<const Values*> columns;
    columns.reserve(record.fields.size());
    for (const Field& field : record.fields) columns.push_back(&values.emplace_back(first_values(*field.domain, most)));
    collect_product(columns, whole, out);
}

bool has_different_keys(const Value& list) {
    std::set<std::uint64_t> keys;
    return std::ranges::all_of(list.items,
                               [&](const Value& item) { return keys.insert(fingerprint(item.items[0])).second; });
}

bool fits(const Floats& floats, double real) {
    if (std::isfinite(real))
        return real >= floats.min && real <= floats.max && round_to_width(real, floats.width) == real;
    return std::ranges::any_of(
        floats.specials, [&](double special) { return special == real || (std::isnan(special) && std::isnan(real)); });
}

bool fits(const Texts& texts, const std::string& text) {
    const std::u32string letters = decode_utf8(text);
    return letters.size() >= texts.min && letters.size() <= texts.max &&
           (!texts.visible || std::ranges::all_of(letters, [&](char32_t letter) {
               return letter >= ' ' || (texts.multiline && letter == '\n');
           }));
}

}  // namespace

const Domain& item_domain(const Domain& domain, const Value& value, std::size_t index) {
    if (const auto* list = domain.as<List>()) return *list->element;
    if (const auto* options = domain.as<Union>()) return *options->members.at(value.index());
    return *std::get<Record>(domain.shape).fields.at(index).domain;
}

bool contains(const Domain& domain, const Value& value) {
    const auto* integer = std::get_if<std::int64_t>(&value.atom);
    const auto* real = std::get_if<double>(&value.atom);
    const auto* text = std::get_if<std::string>(&value.atom);
    const std::size_t size = value.items.size();
    const bool fits_here = match(
        domain.shape, [&](const Ints& ints) { return integer && *integer >= ints.min && *integer <= ints.max; },
        [&](const Floats& floats) { return real && fits(floats, *real); },
        [&](const Texts& texts) { return text && fits(texts, *text); },
        [&](const Words& words) { return text && words.vocabulary->allows(*text); },
        [&](const Choice& choice) { return integer && value.index() < choice.options.size(); },
        [&](const Union& options) { return integer && value.index() < options.members.size() && size == 1; },
        [&](const List& list) { return size >= list.min && size <= list.max; },
        [&](const Record& record) { return size == record.fields.size(); });
    if (!fits_here) return false;
    for (std::size_t i = 0; i < size; ++i) {
        if (!contains(item_domain(domain, value, i), value.items[i])) return false;
    }
    const auto* list = domain.as<List>();
    return list == nullptr || !list->keyed || has_different_keys(value);
}

std::vector<Value> first_values(const Domain& domain, std::size_t most) {
    Collector out(most);
    match(
        domain.shape, [&](const Ints& ints) { collect(ints, out); },
        [&](const Floats& floats) { collect(floats, out, most); }, [&](const Texts& texts) { collect(texts, out); },
        [&](const Words& words) {
            const auto& entries = words.vocabulary->entries();
            for (std::size_t i = 0; i < entries.size() && out.wants_more(); ++i) out.add({entries[i].word, {}});
        },
        [&](const Choice& choice) {
            for (std::size_t i = 0; i < choice.options.size() && out.wants_more(); ++i) out.add(indexed(i));
        },
        [&](const Union& options) {
            for (std::size_t i = 0; i < options.members.size() && out.wants_more(); ++i) {
                for (Value& item : first_values(*options.members[i], most)) out.add(indexed(i, {std::move(item)}));
            }
        },
        [&](const List& list) { collect(list, domain, out, most); },
        [&](const Record& record) { collect(record, domain, out, most); });
    return out.take();
}

Value simplest(const Domain& domain) { return std::move(first_values(domain, 1).at(0)); }

double round_to_width(double real, int width) {
    if (width == 64 || !std::isfinite(real)) return real;
    if (width == 32) return static_cast<float>(real);
    constexpr int kSignificantBits = 11;
    constexpr int kLeastExponent = -13;
    int exponent = 0;
    std::frexp(real, &exponent);
    const int shift = kSignificantBits - std::max(exponent, kLeastExponent);
    return std::ldexp(std::nearbyint(std::ldexp(real, shift)), -shift);
}

}  // namespace mlassay
