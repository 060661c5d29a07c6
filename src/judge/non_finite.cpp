#include <fmt/format.h>

#include "judge/network_kinds.h"
#include "model/constraint.h"

namespace mlassay {

constexpr Kind kNonFinite{"non-finite", R"(non-finite (error)

From finite inputs, a result or a gradient came to hold NaN or infinity.

The place is the project's line whose operation first made the value. For a gradient, it is the line
of the forward pass whose derivative did.

    @an.args(logits=an.tensors("batch", min=-100, max=100))
    def weight(logits):
        miss = 1 - logits.sigmoid()
        return miss.pow(0.5)    # the gradient is infinite where miss is 0

The search leans toward zeros, equal elements and the ends of each range. A range that is not
declared is -100 to 100.

What to do
  * Use a stable form: `logsigmoid`, `logsumexp`, `log_softmax`, or a small constant under a root.
  * If such values can't occur, give the tensor a `min` and a `max`.

Not a finding
  * An infinity that the code writes down itself, as in a mask, unless it turns into NaN.
  * A value that never reaches the result or a gradient.
)"};

Finding non_finite_finding(const Evidence& evidence) {
    const Json& fact = evidence.trace.facts.at("non_finite");
    const std::string part = text_member(fact, "part");
    Finding finding = start_finding(evidence, kNonFinite.name, {place_of(fact), fact.at("function")}, "", Pin::line);
    finding.title = fmt::format("{} in {} of {}", text_member(fact, "value"),
                                part == "result" ? "the result" : "a gradient", evidence.target.qualified_name);
    finding.message = part == "result" ? "this line first makes a value that is not finite"
                                       : "the derivative of this line is the first that is not finite";
    return finding;
}

}  // namespace mlassay
