#include "services/routes.h"

#include <set>

#include "base/text.h"
#include "services/counted_libraries.h"

namespace mlassay {

Json routes_of(const Catalogue& catalogue) {
    Json routes = Json::array();
    Json unanswered = Json::array();
    Json variables = Json::object();
    Json constructors = Json::object();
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
        variables.update(member_or(service.settings, "variables", Json::object()));
        constructors.update(member_or(service.settings, "constructors", Json::object()));
    }
    routes.insert(routes.end(), unanswered.begin(), unanswered.end());
    std::vector<std::string> frameworks;
    for (const CountedLibrary& library : counted_libraries().libraries) {
        if (library.is_framework())
            frameworks.insert(frameworks.end(), library.modules.all.begin(), library.modules.all.end());
    }
    return {{"routes", std::move(routes)},
            {"variables", std::move(variables)},
            {"constructors", std::move(constructors)},
            {"clients", clients},
            {"frameworks", frameworks}};
}

}  // namespace mlassay
