#include "services/routes.h"

#include <set>

#include "base/text.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

/// The longest first, since `completions.create` ends `chat.completions.create` too.
Json dotted_methods_of(const Service& service) {
    std::vector<std::string> methods;
    for (const ServiceCall& call : service.calls)
        std::ranges::copy_if(call.aliases, std::back_inserter(methods),
                             [](const auto& one) { return contains(one, "."); });
    std::ranges::stable_sort(methods, std::greater(), &std::string::size);
    return methods;
}

}  // namespace

Json routes_of(const Catalogue& catalogue) {
    Json routes = Json::array();
    Json unanswered = Json::array();
    Json variables = Json::object();
    Json constructors = Json::object();
    Json client_classes = Json::array();
    std::set<std::string> clients;
    for (const Service& service : catalogue.services()) {
        if (service.is_googles) continue;
        const auto completed = [&](Json route) {
            route["host"] = member(service.settings, "host");
            if (service.settings.contains("verb") && !route.contains("verb"))
                route["verb"] = service.settings.at("verb");
            return route;
        };
        for (const Json& route : service.settings.at("rpcs")) routes.push_back(completed(route));
        for (const Json& route : member(service.settings, "unanswered")) unanswered.push_back(completed(route));
        for (const std::string& module : service.modules) {
            if (service.made_by.empty()) clients.insert(first_part(module));
        }
        if (Json methods = dotted_methods_of(service); !methods.empty() && service.settings.contains("async_client")) {
            client_classes.push_back({{"client", service.settings.at("client")},
                                      {"async_client", service.settings.at("async_client")},
                                      {"methods", std::move(methods)}});
        }
        variables.update(member_or(service.settings, "variables", Json::object()));
        constructors.update(member_or(service.settings, "constructors", Json::object()));
    }
    routes.insert(routes.end(), unanswered.begin(), unanswered.end());
    std::vector<std::string> frameworks;
    for (const CountedLibrary* library : catalogue.frameworks())
        frameworks.insert(frameworks.end(), library->modules.all.begin(), library->modules.all.end());
    return {{"routes", std::move(routes)},
            {"variables", std::move(variables)},
            {"constructors", std::move(constructors)},
            {"clients", clients},
            {"client_classes", std::move(client_classes)},
            {"frameworks", frameworks}};
}

}  // namespace mlassay
