#include "services/unusable_client.h"

#include <fmt/format.h>

#include "base/text.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

std::optional<std::string> explain(const std::string& package, const std::string& subject, const Json& substitute) {
    const std::string cause = substitute.at("cause");
    std::string reason = substitute.at("reason");
    if (cause == "unusable") return reason;
    if (cause == "not_installed" || cause == "import_fails") {
        return fmt::format(
            "it needs the client `{}`, but {}: install `{}`, or name an interpreter that has it with --python", subject,
            reason, package);
    }
    if (cause != "lacks_name") return std::nullopt;
    return fmt::format("the installed `{}` lacks `{}`: install the version that the program was written for", package,
                       subject);
}

}  // namespace

std::optional<std::string> unusable_client(const Catalogue& catalogue, const std::vector<std::string>& calls,
                                           const Json& substitutes) {
    for (const Service& service : catalogue.services()) {
        const auto is_its = [&](const std::string& call) { return is_within(call, service.name); };
        // Google's clients are supplied, with stubs for the parts that give no answers.
        if (service.is_googles || std::ranges::none_of(calls, is_its)) continue;
        std::vector<std::string> names = service.modules;
        for (const ServiceCall& call : service.calls) {
            if (call.settings.contains("function")) names.push_back(call.settings.at("function"));
        }
        for (const auto& entry : substitutes.items()) {
            const auto is_client = [&](const std::string& name) {
                return is_within(entry.key(), name) || is_within(name, entry.key());
            };
            if (std::ranges::none_of(names, is_client)) continue;
            auto package = member_or(service.settings, "package", first_part(entry.key()));
            for (const auto& [module, other] : member(service.settings, "other_packages").items()) {
                if (is_within(entry.key(), module)) package = other;
            }
            if (std::optional<std::string> reason = explain(package, entry.key(), entry.value())) return reason;
        }
    }
    // Where a target reaches something else too, that may be all that it uses.
    for (const CountedLibrary& library : counted_libraries().libraries) {
        if (calls != std::vector{library.name}) continue;
        for (const auto& [subject, why] : substitutes.items()) {
            const bool is_whole = library.holds(subject) && !contains(subject, ".");
            if (is_whole && library.modules.all.size() == 1) return explain(subject, subject, why);
        }
    }
    return std::nullopt;
}

}  // namespace mlassay
