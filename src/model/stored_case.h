#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/json.h"
#include "model/case.h"

namespace mlassay {

/// The form in which a case is kept between runs. It names parameters and options instead of counting them,
/// so it outlives edits to the annotations for as long as its values stay valid.
Json store_case(const Case& whole);

/// `answer_domain` gives null for a call that it doesn't know. Nothing where the case is no longer valid.
std::optional<Case> restore_case(const Json& stored, const DomainPtr& arguments,
                                 const std::function<DomainPtr(const std::string& call)>& answer_domain);

}  // namespace mlassay
