#include "services/routes.h"

namespace mlassay {

Json routes_of(const Catalogue& catalogue) {
    Json routes = Json::array();
    Json unanswered = Json::array();
    Json variables = Json::object();
    Json constructors = Json::object();
    for (const Service& service : catalogue.services()) {
        if (member(service.settings, "protobuf") == true) continue;
        for (Json route : service.settings.at("rpcs")) {
            route["host"] = member(service.settings, "host");
            routes.push_back(std::move(route));
        }
        for (const Json& route : member(service.settings, "unanswered")) unanswered.push_back(route);
        variables.update(member_or(service.settings, "variables", Json::object()));
        constructors.update(member_or(service.settings, "constructors", Json::object()));
    }
    routes.insert(routes.end(), unanswered.begin(), unanswered.end());
    return {
        {"routes", std::move(routes)}, {"variables", std::move(variables)}, {"constructors", std::move(constructors)}};
}

}  // namespace mlassay
