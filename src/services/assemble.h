#pragma once

#include <cstddef>

#include "base/json.h"
#include "services/catalogue.h"

namespace mlassay {

/// Turns a value of `call.answers` into the reply that the service would send, whose parts agree with each other.
/// `limit` is the most results that the request asks for, or 0.
Json assemble_answer(const Service& service, const ServiceCall& call, const Value& value, std::size_t limit);

}  // namespace mlassay
