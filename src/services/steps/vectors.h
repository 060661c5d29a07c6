#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Turns each drawn closeness into the description of an embedding, which `runner/clients/vectors.py` spells out.
/// The node is one, or a list with one for each input. With `field`, each is that member of an object.
void make_vectors(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
