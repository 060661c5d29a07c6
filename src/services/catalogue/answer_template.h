#pragma once

#include <functional>
#include <memory>
#include <string>

#include "services/call/service.h"

namespace mlassay {

// A call's `answer` in the catalogue may leave things to the request: a value that is `asked`, a field that comes
// only `when` something was asked for, a language model's `reply`. The *facts* of a request are its values for
// those places.

/// In the order of the places. Empty where every request has the same answers.
Json facts_of(const Json& answer, const Json& request);

/// Gives the call the `answers` that go with the facts, and notes in its settings the `ranges` and `values` of
/// fields from which a branch can be proved dead. Throws `AnnotationError`.
void settle_answers(ServiceCall& call, const Json& facts);

}  // namespace mlassay
