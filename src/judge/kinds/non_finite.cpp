#include <fmt/format.h>

#include "judge/kinds.h"

namespace mlassay {

Finding non_finite_finding(const Evidence& evidence, const NonFinite& fact) {
    Finding finding = start_finding(evidence, kNonFinite, fact.frame, "", Pin::line);
    finding.title = fmt::format("{} in {} of {}", fact.value, fact.is_in_gradient ? "a gradient" : "the result",
                                evidence.target.qualified_name);
    finding.message = fact.is_in_gradient ? "the derivative of this line is the first that is not finite"
                                          : "this line first makes a value that is not finite";
    return finding;
}

}  // namespace mlassay
