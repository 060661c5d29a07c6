#include "model/case.h"

#include <algorithm>

#include "base/hash.h"
#include "model/made_up.h"

namespace mlassay {
namespace {

void collect_sites(const Site& site, const Value& value, std::vector<Site>& sites) {
    sites.push_back(site);
    const auto* record = site.domain->as<Record>();
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        Site inner{&item_domain(*site.domain, value, i), site.path, site.name};
        inner.path.push_back(i);
        if (record != nullptr && !record->fields[i].name.empty()) inner.name = record->fields[i].name;
        collect_sites(inner, value.items[i], sites);
    }
}

template <typename AnyCase>
auto& follow(AnyCase& whole, const Site& site) {
    auto* value = &whole.inputs[site.path[0]].value;
    for (std::size_t i = 1; i < site.path.size(); ++i) value = &value->items[site.path[i]];
    return *value;
}

}  // namespace

bool Case::has_answers(Field::Source source) const {
    return std::any_of(inputs.begin() + 1, inputs.end(), [&](const Input& input) {
        // Without trouble, the answer itself follows.
        return source_of_answer(input.call) == source && !(is_outage(input.call) && input.value.index() == 0);
    });
}

std::vector<Site> sites_of(const Case& whole) {
    std::vector<Site> sites;
    for (std::size_t i = 0; i < whole.inputs.size(); ++i) {
        collect_sites({whole.inputs[i].domain.get(), {i}, ""}, whole.inputs[i].value, sites);
    }
    return sites;
}

Value& value_at(Case& whole, const Site& site) { return follow(whole, site); }
const Value& value_at(const Case& whole, const Site& site) { return follow(whole, site); }

std::size_t changed_options_in(const Case& ran) {
    return static_cast<std::size_t>(std::ranges::count_if(sites_of(ran), [&](const Site& site) {
        const auto* choice = site.domain->as<Choice>();
        const auto* options = site.domain->as<Union>();
        return ((choice != nullptr && choice->is_option) || (options != nullptr && options->is_option)) &&
               value_at(ran, site).index() > 0;
    }));
}

bool is_valid(const Case& whole) {
    return std::ranges::all_of(whole.inputs, [](const Input& input) { return contains(*input.domain, input.value); });
}

std::uint64_t fingerprint(const Case& whole) {
    std::uint64_t bits = 0;
    for (const Input& input : whole.inputs) bits = combine(bits, fingerprint(input.value));
    return bits;
}

}  // namespace mlassay
