#include "scan/counted_libraries.h"

#include "base/resources.h"
#include "base/text.h"
#include "base/toml.h"

namespace mlassay {
namespace {

/// A `*` stops at the `barrier`.
bool fits(std::string_view pattern, std::string_view text, char barrier) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == text;
    if (!text.starts_with(pattern.substr(0, star))) return false;
    pattern.remove_prefix(star + 1);
    for (text.remove_prefix(star);; text.remove_prefix(1)) {
        const bool may_go_on_here = pattern.empty() || text.starts_with(pattern[0]);
        if (may_go_on_here && fits(pattern, text, barrier)) return true;
        if (text.empty() || text[0] == barrier) return false;
    }
}

std::vector<std::string> words(const Json& table, const std::string& key) {
    return member_or(table, key, std::vector<std::string>{});
}

CountedLibrary read_library(const Json& table) {
    return {.name = text_member(table, "name"),
            .modules = {words(table, "modules")},
            .methods = words(table, "methods"),
            .calls = {words(table, "calls")},
            .objects = {words(table, "objects")},
            .object_methods = words(table, "object_methods"),
            .except = {words(table, "except")},
            .addresses = words(table, "addresses"),
            .is_local = member_or(table, "local", false),
            .is_presumed = member_or(table, "presumed", true)};
}

CountedLibraries read_libraries() {
    const std::string path = "catalogue/counted/libraries.toml";
    const Json file = parse_toml(std::ranges::find(resources(), path, &Resource::path)->content, path).content;
    const Json& models = file.at("models");
    CountedLibraries all{.same_object = words(file, "same_object"),
                         .senders = words(file, "senders"),
                         .lazy = {words(file, "lazy")},
                         .model_methods = words(file, "model_methods"),
                         .call_methods = words(models, "methods"),
                         .frameworks = words(models, "frameworks"),
                         .bases = {words(models, "bases")},
                         .other_bases = {words(models, "other_bases")}};
    for (const Json& table : file.at("libraries")) all.libraries.push_back(read_library(table));
    return all;
}

}  // namespace

bool Patterns::fit(std::string_view text) const {
    return std::ranges::any_of(all, [&](const std::string& pattern) { return fits(pattern, text, '\n'); });
}

bool Patterns::fit_chain(std::string_view chain) const {
    return std::ranges::any_of(all, [&](const std::string& pattern) { return fits(pattern, chain, '('); });
}

bool CountedLibrary::holds(std::string_view dotted) const {
    for (std::size_t end = 0; end < dotted.size();) {
        end = std::min(dotted.find('.', end + 1), dotted.size());
        if (modules.fit(dotted.substr(0, end))) return true;
    }
    return false;
}

const CountedLibraries& counted_libraries() {
    static const CountedLibraries libraries = read_libraries();
    return libraries;
}

}  // namespace mlassay
