#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/json.h"
#include "base/size_limits.h"
#include "model/domain.h"

namespace mlassay {

/// The sizes of the named axes and integer parameters that a call sees: an integer, or a list for `*name`.
using AxisSizes = Json;

/// `outer`, with what the call itself and its receiver add.
AxisSizes axis_sizes(const Record& call, const Value& value, AxisSizes outer);

/// Nothing where an axis comes out negative.
std::optional<std::vector<std::int64_t>> array_shape(const Record& array, const Value& value, const AxisSizes& sizes);

/// Tells the runner how to build the value. For a service's answer, that is the answer's JSON itself.
/// Nothing where an array has no valid shape, or the arrays together pass the limit on elements.
std::optional<Json> make_recipe(const Domain& domain, const Value& value,
                                const SizeLimit& elements = SizeLimits().elements);

/// The option that a record's field holds, where that field is a `Choice`.
const Constant& chosen(const Record& record, const Value& value, std::size_t field);

}  // namespace mlassay
