#include "scan/service_reach.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

/// The attributes that some code reads from things outside the project, and its texts.
class Names {
public:
    Names(const Index& index, const Reach& reach) : index_(index) {
        for (const Symbol& symbol : reach.functions) add(*symbol.outline, symbol.function->mentions);
        for (const Literal& literal : reach.literals) {
            if (const auto* text = std::get_if<std::string>(&literal.value)) texts_.insert(*text);
        }
    }

    [[nodiscard]] bool has_attribute(const std::string& name) const { return attributes_.contains(name); }
    [[nodiscard]] bool has_feature(const std::string& name) const {
        return !name.empty() && (has_attribute(name) || texts_.contains(name));
    }

private:
    void add(const Outline& outline, const Mentions& mentions) {
        if (!seen_.insert(&mentions).second) return;
        for (const std::string& reference : mentions.references) {
            const Symbol found = index_.resolve(outline, reference);
            if (found.global != nullptr) add(*found.outline, *found.global);
            const bool is_own = found.function != nullptr || before_last_part(reference) == "self";
            if (!is_own && contains(reference, ".")) attributes_.insert(last_part(reference));
        }
    }

    const Index& index_;
    std::set<const Mentions*> seen_;
    std::set<std::string> attributes_;
    std::set<std::string> texts_;
};

}  // namespace

std::vector<std::string> service_calls_in(const Index& index, const Catalogue& catalogue, const Reach& reach) {
    std::vector<std::string> calls;
    std::optional<Names> names;
    for (const Service& service : catalogue.services()) {
        if (std::ranges::none_of(service.modules, [&](const std::string& module) { return index.imports(module); }))
            continue;
        if (!names) names.emplace(index, reach);
        const auto is_selected = [&](const ServiceCall& call) { return names->has_feature(call.feature); };
        const Json& general = member(service.settings, "general_methods");
        const bool may_ask_anything = std::any_of(general.begin(), general.end(),
                                                  [&](const Json& method) { return names->has_attribute(method); }) &&
                                      std::ranges::none_of(service.calls, is_selected);
        for (const ServiceCall& call : service.calls) {
            if (may_ask_anything || is_selected(call) || names->has_attribute(call.method)) calls.push_back(call.name);
        }
    }
    return calls;
}

bool has_method(const Service& service, const std::string& method) {
    return has(member(service.settings, "general_methods"), method) ||
           std::ranges::find(service.calls, method, &ServiceCall::method) != service.calls.end();
}

}  // namespace mlassay
