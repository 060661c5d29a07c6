#pragma once

#include "base/json.h"

namespace mlassay {

/// The constraint on the values that a JSON schema, or Gemini's form of one, allows. Only where the service holds
/// the model to it `is_strict` does an enum prove anything. Without a schema, any object.
Json schema_constraint(const Json& schema, bool is_strict);

}  // namespace mlassay
