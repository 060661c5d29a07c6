#include "services/counted_libraries.h"

#include "base/resources.h"
#include "base/text.h"
#include "base/toml.h"

namespace mlassay {
namespace {

/// A `*` stops at the `barrier`.
bool fits_pattern(std::string_view pattern, std::string_view text, char barrier) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == text;
    if (!text.starts_with(pattern.substr(0, star))) return false;
    pattern.remove_prefix(star + 1);
    for (text.remove_prefix(star);; text.remove_prefix(1)) {
        const bool may_go_on_here = pattern.empty() || text.starts_with(pattern[0]);
        if (may_go_on_here && fits_pattern(pattern, text, barrier)) return true;
        if (text.empty() || text[0] == barrier) return false;
    }
}

std::vector<std::string> words_at(const Json& table, const std::string& key) {
    return member_or(table, key, std::vector<std::string>{});
}

CountedLibrary read_library(const Json& table) {
    return {.name = text_member(table, "name"),
            .service = text_member(table, "service"),
            .modules = {words_at(table, "modules")},
            .methods = words_at(table, "methods"),
            .calls = {words_at(table, "calls")},
            .objects = {words_at(table, "objects")},
            .object_methods = words_at(table, "object_methods"),
            .except = {words_at(table, "except")},
            .addresses = words_at(table, "addresses"),
            .is_local = member_or(table, "local", false),
            .is_presumed = member_or(table, "presumed", true),
            .has_own_format = member_or(table, "own_format", false)};
}

CountedLibraries read_libraries() {
    const std::string path = "catalogue/counted/libraries.toml";
    const Json file = parse_toml(std::ranges::find(resources(), path, &Resource::path)->content, path).content;
    const Json& models = file.at("models");
    CountedLibraries all{.same_object = words_at(file, "same_object"),
                         .senders = words_at(file, "senders"),
                         .lazy = {words_at(file, "lazy")},
                         .model_methods = words_at(file, "model_methods"),
                         .call_methods = words_at(models, "methods"),
                         .frameworks = words_at(models, "frameworks"),
                         .bases = {words_at(models, "bases")},
                         .other_bases = {words_at(models, "other_bases")}};
    for (const Json& table : file.at("libraries")) all.libraries.push_back(read_library(table));
    return all;
}

}  // namespace

bool Patterns::fit(std::string_view text) const {
    return std::ranges::any_of(all, [&](const std::string& pattern) { return fits_pattern(pattern, text, '\n'); });
}

bool Patterns::fit_chain(std::string_view chain) const {
    return std::ranges::any_of(all, [&](const std::string& pattern) { return fits_pattern(pattern, chain, '('); });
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
