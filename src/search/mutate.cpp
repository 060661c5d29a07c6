#include "search/mutate.h"

#include "base/text.h"

namespace mlassay {
namespace {

constexpr int kMostTries = 10;

/// A neighbour, or a value tied to another integer of the case, as in `width % heads == 0`.
std::int64_t related_integer(std::int64_t own, const Case& whole, const std::vector<Site>& sites, Random& random) {
    std::vector<std::int64_t> others;
    for (const Site& site : sites) {
        const Value& value = value_at(whole, site);
        const auto* ints = site.domain->as<Ints>();
        if (ints != nullptr && !ints->is_seed) others.push_back(value.integer());
        if (site.domain->as<List>() != nullptr) others.push_back(static_cast<std::int64_t>(value.items.size()));
    }
    const std::int64_t other = others.empty() ? own : random.pick(others);
    const std::int64_t factor = random.between(2, 4);
    std::int64_t result = other;
    switch (random.below(5)) {
        case 0: return __builtin_add_overflow(own, random.between(-2, 2), &result) ? own : result;
        case 1: return __builtin_mul_overflow(other, factor, &result) ? own : result;
        case 2: return other > 0 ? own - (own % other) : own / 2;
        case 3: return other / factor;
        default: return other;
    }
}

void splice(Value& value, const Texts& texts, Drawer& drawer) {
    Random& random = drawer.random();
    std::u32string letters = decode_utf8(value.text());
    const std::size_t at = random.chance(0.6) ? letters.size() : random.below(letters.size() + 1);
    const std::size_t cut = random.chance(0.3) ? random.below(4) : 0;
    std::string added = drawer.fragment(texts.visible, texts.multiline);
    if (random.chance(0.4)) added += drawer.fragment(texts.visible, texts.multiline);
    letters.replace(at, cut, decode_utf8(added));
    value.atom = encode_utf8(letters.substr(0, texts.max));
}

void resize(Value& value, const List& list, const Site& site, Drawer& drawer) {
    Random& random = drawer.random();
    std::vector<Value>& items = value.items;
    const auto at = static_cast<std::ptrdiff_t>(random.below(items.size() + 1));
    if (items.size() > list.min && random.chance(0.4)) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(random.below(items.size())));
    } else if (!items.empty() && !list.keyed && random.chance(0.3)) {
        items.insert(items.begin() + at, Value(random.pick(items)));
    } else {
        items.insert(items.begin() + at, drawer.draw(*list.element, Style::edgy, site.name));
    }
}

void change_one_part(Case& whole, Drawer& drawer) {
    Random& random = drawer.random();
    const std::vector<Site> sites = sites_of(whole);
    // The less nested of two sites, or the many elements of one list would get nearly all the mutations.
    const Site& first = random.pick(sites);
    const Site& second = random.pick(sites);
    const bool is_whole_call = second.path.size() == 1 || second.domain->as<Record>() != nullptr;
    const Site& site = second.path.size() < first.path.size() && !is_whole_call ? second : first;
    if (site.path.size() == 1 && site.domain->as<Record>() != nullptr) return;

    Value& value = value_at(whole, site);
    const bool edits = random.chance(0.5);
    if (edits && site.domain->as<Ints>() != nullptr) {
        value.atom = related_integer(value.integer(), whole, sites, random);
    } else if (const auto* texts = site.domain->as<Texts>(); edits && texts != nullptr) {
        splice(value, *texts, drawer);
    } else if (const auto* list = site.domain->as<List>(); edits && list != nullptr) {
        resize(value, *list, site, drawer);
    } else {
        value = drawer.draw(*site.domain, Style::edgy, site.name);
    }
}

}  // namespace

Case mutate(const Case& parent, Drawer& drawer) {
    const std::uint64_t before = fingerprint(parent);
    for (int tries = 0; tries < kMostTries; ++tries) {
        Case child = parent;
        change_one_part(child, drawer);
        if (drawer.random().chance(0.25) && is_valid(child)) change_one_part(child, drawer);
        if (fingerprint(child) != before && is_valid(child)) return child;
    }
    return {parent.inputs, static_cast<std::uint32_t>(drawer.random().bits())};
}

}  // namespace mlassay
