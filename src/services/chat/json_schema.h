#pragma once

#include "base/json.h"

namespace mlassay {

/// The constraint on the values that a JSON schema, or Gemini's form of one, allows. `is_strict` says that the service
/// enforces the schema, and only then can an enum prove a branch dead. Without a schema, any object is allowed.
Json schema_constraint(const Json& schema, bool is_strict);

}  // namespace mlassay
