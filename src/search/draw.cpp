#include "search/draw.h"

#include <cmath>
#include <numeric>
#include <set>

#include "base/text.h"
#include "base/visit.h"
#include "search/edges.h"

namespace mlassay {
namespace {

// A bug that needs two edges at once turns up within a hundred mixed cases, and most values are still ordinary.
constexpr double kEdgeChance = 0.35;
constexpr double kEdgyChance = 0.75;
constexpr double kRareMemberChance = 0.12;
constexpr double kRepeatChance = 0.05;  // of a list's element
// Past this many parts, lists take their least length, since nested ones multiply.
constexpr std::size_t kManyParts = 3000;

std::size_t draw_weighted(const std::vector<double>& weights, Random& random) {
    double point = random.unit() * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t index = 0;
    while (index + 1 < weights.size() && (point -= weights[index]) >= 0) ++index;
    return index;
}

bool has_edges(const Domain& domain) {
    if (const auto* ints = domain.as<Ints>()) return !ints->is_seed;
    if (const auto* choice = domain.as<Choice>()) return choice->weights.empty();
    return true;
}

}  // namespace

Drawer::Drawer(std::vector<Literal> literals, std::uint64_t seed) : literals_(std::move(literals)), random_(seed) {
    for (const Literal& literal : literals_) {
        const auto* text = std::get_if<std::string>(&literal.value);
        if (text != nullptr && !text->empty()) fragments_.insert(fragments_.end(), literal.tested ? 4 : 1, *text);
    }
}

Value Drawer::draw(const Domain& domain, Style style, std::string_view name) {
    parts_drawn_ = 0;
    return draw_part(domain, style, name);
}

void Drawer::resize(Value& value, const List& list, std::size_t length, std::string_view name) {
    for (Value& item :
         length > value.items.size() ? draw_list(list, length, Style::mixed, name).items : std::vector<Value>{}) {
        const auto has_its_key = [&](const Value& other) {
            return fingerprint(other.items[0]) == fingerprint(item.items[0]);
        };
        if (!list.keyed || std::ranges::none_of(value.items, has_its_key)) value.items.push_back(std::move(item));
    }
    value.items.resize(std::min(length, value.items.size()));
}

bool Drawer::has_untried_edges() const {
    return std::ranges::any_of(edges_,
                               [](const auto& entry) { return entry.second.tried < entry.second.atoms.size(); });
}

Value Drawer::draw_part(const Domain& domain, Style style, std::string_view name) {
    ++parts_drawn_;
    if (const auto* record = domain.as<Record>()) {
        Value value;
        for (const Field& field : record->fields)
            value.items.push_back(draw_part(*field.domain, style, field.name.empty() ? name : field.name));
        return value;
    }
    const std::optional<Atom> edge = draw_edge(domain, style, name);
    Value value{edge ? *edge : draw_ordinary(domain), {}};
    if (const auto* list = domain.as<List>())
        return draw_list(*list, parts_drawn_ > kManyParts ? list->min : value.index(), style, name);
    if (const auto* options = domain.as<Union>())
        value.items.push_back(draw_part(*options->members[value.index()], style, name));
    return value;
}

std::optional<Atom> Drawer::draw_edge(const Domain& domain, Style style, std::string_view name) {
    if (!has_edges(domain)) return std::nullopt;
    if (!edges_.contains(&domain)) edges_[&domain].atoms = edges_of(domain, name, literals_);
    Edges& edges = edges_[&domain];
    if (style == Style::sweep && edges.tried < edges.atoms.size()) return edges.atoms[edges.tried++];
    const bool is_index = domain.as<Choice>() != nullptr || domain.as<Union>() != nullptr;
    if (is_index || edges.atoms.empty() || !random_.chance(style == Style::edgy ? kEdgyChance : kEdgeChance))
        return std::nullopt;
    // The edges are sorted by promise, so the lesser of two indexes favours the better ones.
    const std::size_t first = random_.below(edges.atoms.size());
    return edges.atoms[std::min(first, random_.below(edges.atoms.size()))];
}

Atom Drawer::draw_ordinary(const Domain& domain) {
    const auto index = [](std::size_t number) { return Atom(static_cast<std::int64_t>(number)); };
    return match(
        domain.shape,
        [&](const Ints& ints) {
            return Atom(ints.is_seed ? random_.between(ints.min, ints.max) : draw_integer(ints.min, ints.max));
        },
        [&](const Floats& floats) { return Atom(draw_real(floats)); },
        [&](const Texts& texts) { return Atom(draw_text(texts)); },
        [&](const Words& words) { return Atom(random_.pick(words.vocabulary->entries()).word); },
        [&](const Choice& choice) {
            return index(choice.weights.empty() ? random_.below(choice.options.size())
                                                : draw_weighted(choice.weights, random_));
        },
        [&](const Union& options) {
            const std::size_t count = options.members.size();
            if (!options.last_is_rare) return index(random_.below(count));
            return index(random_.chance(kRareMemberChance) ? count - 1 : random_.below(count - 1));
        },
        [&](const List& list) { return index(draw_length(list.min, list.max)); }, [](const Record&) { return Atom(); });
}

std::int64_t Drawer::draw_integer(std::int64_t min, std::int64_t max) {
    constexpr double kWide = 32;
    const double span = static_cast<double>(max) - static_cast<double>(min);
    if (span < kWide || random_.chance(0.5)) return random_.between(min, max);
    // In a wide range, every order of magnitude gets its share.
    const std::int64_t origin = std::clamp<std::int64_t>(0, min, max);
    const auto reach = static_cast<std::int64_t>(std::pow(std::min(span, 0x1.0p62), random_.unit()));
    std::int64_t low = 0;
    std::int64_t high = 0;
    if (__builtin_sub_overflow(origin, reach, &low) || __builtin_add_overflow(origin, reach, &high)) return origin;
    return random_.between(std::max(min, low), std::min(max, high));
}

double Drawer::draw_real(const Floats& floats) {
    constexpr double kDecades = 7;
    const double share = random_.unit();
    double real = (floats.min * (1 - share)) + (floats.max * share);
    if (random_.chance(0.3)) {
        const double origin = std::clamp(0.0, floats.min, floats.max);
        real = origin + ((real - origin) * std::pow(10.0, -kDecades * random_.unit()));
    } else if (random_.chance(0.3)) {
        real = std::round(real * 100) / 100;
    }
    return std::clamp(round_to_width(real, floats.width) + 0.0, floats.min, floats.max);
}

std::string Drawer::fragment(bool visible, bool multiline) {
    static constexpr std::array<std::u32string_view, 6> kAlphabets{U"abcdefghijklmnopqrstuvwxyz",
                                                                   U"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                                                   U"0123456789",
                                                                   U" ",
                                                                   U" .,:;-_/$%#!?'\"()\\\n\t",
                                                                   U"éßİ中ж²😀"};
    std::u32string letters;
    if (!fragments_.empty() && random_.chance(0.5)) {
        const std::string& text = random_.pick(fragments_);
        letters = decode_utf8(random_.chance(0.15) ? ascii_upper(text) : text);
    } else {
        const std::u32string_view alphabet = kAlphabets.at(draw_weighted({4, 2, 4, 3, 3, 1}, random_));
        const std::size_t length = alphabet[0] == ' ' ? 1 : 1 + random_.below(5);
        while (letters.size() < length) letters += random_.pick(alphabet);
    }
    if (visible) std::ranges::replace_if(letters, [](char32_t letter) { return letter < ' '; }, U' ');
    if (multiline && random_.chance(0.2)) letters += U'\n';
    return encode_utf8(letters);
}

std::string Drawer::draw_text(const Texts& texts) {
    std::u32string letters;
    const std::size_t pieces = 1 + random_.below(4);
    const std::size_t least = random_.chance(0.2) ? draw_length(texts.min, texts.max) : texts.min;
    for (std::size_t piece = 0; piece < pieces || letters.size() < least; ++piece)
        letters += decode_utf8(fragment(texts.visible, texts.multiline));
    return encode_utf8(letters.substr(0, texts.max));
}

std::size_t Drawer::draw_length(std::size_t min, std::size_t max) {
    constexpr std::size_t kShort = 6;
    constexpr std::size_t kLong = 200;
    return min + random_.below(std::min(max - min, random_.chance(0.75) ? kShort : kLong) + 1);
}

Value Drawer::draw_list(const List& list, std::size_t length, Style style, std::string_view name) {
    constexpr std::size_t kSpareTries = 20;
    Value value;
    std::set<std::uint64_t> keys;
    const auto add = [&](Value item) {
        if (!list.keyed || keys.insert(fingerprint(item.items[0])).second) value.items.push_back(std::move(item));
    };
    for (std::size_t tries = 0; value.items.size() < length && tries < (2 * length) + kSpareTries; ++tries) {
        if (!list.keyed && !value.items.empty() && random_.chance(kRepeatChance)) {
            add(random_.pick(value.items));
            continue;
        }
        // Only the first element takes an untried edge, or one long list would use them all up in a single case.
        add(draw_part(*list.element, tries > 0 && style == Style::sweep ? Style::mixed : style, name));
    }
    if (value.items.size() < list.min) {
        for (Value& item : first_values(*list.element, list.min)) {
            if (value.items.size() < list.min) add(std::move(item));
        }
    }
    return value;
}

}  // namespace mlassay
