#include "scan/stubbed_inputs.h"

#include "base/text.h"
#include "scan/network_inputs.h"

namespace mlassay {
namespace {

/// Whether the route calls a collaborator's method on the parameter, or on an attribute of the same name.
bool is_collaborator(const Parameter& parameter, const ServiceRoute& route) {
    return std::ranges::any_of(route.reach.functions, [&](const Code* code) {
        return std::ranges::any_of(code->function->mentions.references, [&](const std::string& reference) {
            return last_part(before_last_part(reference)) == parameter.name.text() &&
                   std::ranges::find(route.collaborators, last_part(reference), &Collaborator::method) !=
                       route.collaborators.end();
        });
    });
}

}  // namespace

Inference stub_for(const Parameter& parameter) {
    return {{{"kind", "made_up"}, {"name", parameter.name.text()}}, Field::Source::stubbed};
}

bool leave_to_learning(const Function& function, const ServiceRoute& route, Inferences& inferred) {
    bool has_any = false;
    for (const Parameter& parameter : function.parameters) {
        const auto found = inferred.find(parameter.name);
        const bool is_for_service = found != inferred.end() && !is_tensor_hint(parameter.hint) &&
                                    (found->second.source == Field::Source::media || parameter.hint == "str" ||
                                     is_collaborator(parameter, route));
        if (!parameter.required || is_for_service) continue;
        has_any = true;
        if (found == inferred.end()) continue;
        found->second = stub_for(parameter);
        found->second.constraint["until_learned"] = true;
    }
    return has_any;
}

}  // namespace mlassay
