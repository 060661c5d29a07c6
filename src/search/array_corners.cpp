#include "search/array_corners.h"

#include <algorithm>
#include <array>

namespace mlassay {
namespace {

/// The fill of one array, and that of all the others.
struct Corner {
    std::string_view one;
    std::string_view others;
};

constexpr std::string_view kVaried = "uniform";
constexpr std::array<Corner, 5> kShared{
    {{"zeros", "zeros"}, {"constant", "constant"}, {"highest", "highest"}, {"lowest", "lowest"}, {kVaried, kVaried}}};
constexpr std::array<Corner, 5> kOfEach{
    {{"lowest", "highest"}, {"highest", "lowest"}, {"zeros", kVaried}, {"highest", kVaried}, {"lowest", kVaried}}};

bool is_array(const Site& site) {
    const auto* record = site.domain->as<Record>();
    return record != nullptr && std::holds_alternative<ArrayForm>(record->form);
}

void refill(const Site& site, Value& array, std::string_view fill) {
    const auto& fills = std::get<Choice>(site.domain->as<Record>()->fields[ArrayForm::kFill].domain->shape).options;
    const auto found = std::ranges::find_if(fills, [&](const Constant& option) { return option.recipe == fill; });
    array.items[ArrayForm::kFill].atom = static_cast<std::int64_t>(found - fills.begin());
}

}  // namespace

bool has_arrays(const Domain& domain) {
    if (const auto* list = domain.as<List>()) return has_arrays(*list->element);
    if (const auto* options = domain.as<Union>())
        return std::ranges::any_of(options->members, [](const DomainPtr& one) { return has_arrays(*one); });
    const auto* record = domain.as<Record>();
    return record != nullptr &&
           (std::holds_alternative<ArrayForm>(record->form) ||
            std::ranges::any_of(record->fields, [](const Field& field) { return has_arrays(*field.domain); }));
}

void fill_with_varied_values(Case& whole) {
    std::int64_t seed = 0;
    for (const Site& site : sites_of(whole)) {
        if (!is_array(site)) continue;
        Value& array = value_at(whole, site);
        array.items[ArrayForm::kFill].atom = std::int64_t{0};
        array.items[ArrayForm::kSeed].atom = seed++;
    }
}

bool move_to_corner(Case& drawn, std::size_t number) {
    std::vector<Site> arrays = sites_of(drawn);
    std::erase_if(arrays, [](const Site& site) { return !is_array(site); });
    const std::size_t count = arrays.size();
    const bool is_shared = number < kShared.size();
    const std::size_t later = is_shared ? 0 : number - kShared.size();
    if (count == 0 || (!is_shared && (count == 1 || later >= count * kOfEach.size()))) return false;
    const Corner& corner = is_shared ? kShared.at(number) : kOfEach.at(later / count);
    const Value seed = value_at(drawn, arrays[0]).items[ArrayForm::kSeed];
    for (std::size_t i = 0; i < count; ++i) {
        Value& array = value_at(drawn, arrays[i]);
        refill(arrays[i], array, i == later % count ? corner.one : corner.others);
        if (is_shared) array.items[ArrayForm::kSeed] = seed;
    }
    return true;
}

}  // namespace mlassay
