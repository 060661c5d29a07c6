#include <fmt/format.h>

#include "judge/kinds.h"
#include "model/constraint.h"

namespace mlassay {

Finding non_finite_finding(const Evidence& evidence) {
    const Json& fact = evidence.trace.facts.at("non_finite");
    const std::string part = text_member(fact, "part");
    Finding finding = start_finding(evidence, kNonFinite, {place_of(fact), fact.at("function")}, "", Pin::line);
    finding.title = fmt::format("{} in {} of {}", text_member(fact, "value"),
                                part == "result" ? "the result" : "a gradient", evidence.target.qualified_name);
    finding.message = part == "result" ? "this line first makes a value that is not finite"
                                       : "the derivative of this line is the first that is not finite";
    return finding;
}

}  // namespace mlassay
