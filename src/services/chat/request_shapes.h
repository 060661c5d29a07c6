#pragma once

#include "services/chat/request_rules.h"

namespace mlassay {

/// Holds a request against `catalogue/requests/FORMAT.json`. A field or a type that is not there may be newer than the
/// SDK, so only a known field of the wrong kind, or a missing one, is an objection.
Objection check_shape(const std::string& format, const Json& request);

}  // namespace mlassay
