#pragma once

#include "scan/service_reach.h"

namespace mlassay {

Inference stub_for(const Parameter& parameter);

/// For a network that calls a service. Texts, clients, collaborators and what is sent to the service keep what was
/// worked out for them. Each other parameter gets a stub `until_learned`. False if there is no such parameter.
bool leave_to_learning(const Function& function, const ServiceRoute& route, Inferences& inferred);

}  // namespace mlassay
