#include "services/routes.h"

namespace mlassay {

Json routes_of(const Catalogue& catalogue) {
    Json routes = Json::array();
    Json unanswered = Json::array();
    Json variables = Json::object();
    Json constructors = Json::object();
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
        variables.update(member_or(service.settings, "variables", Json::object()));
        constructors.update(member_or(service.settings, "constructors", Json::object()));
    }
    routes.insert(routes.end(), unanswered.begin(), unanswered.end());
    return {
        {"routes", std::move(routes)}, {"variables", std::move(variables)}, {"constructors", std::move(constructors)}};
}

}  // namespace mlassay
