#include "judge/kinds.h"

namespace mlassay {

constexpr Kind kPostcondition{"postcondition", R"(postcondition (error)

On a valid input, a call returned a result that breaks its `an.ensure`, or on which the condition
itself raises. The place is the `ensure` line. A jaxtyping hint on the result counts as such a
condition on its shape, at the `def` line.

    @an.args(x=an.np_arrays("float32", "batch width"))
    @an.ensure(lambda result, batch: result.shape == (batch,))
    def row_means(x):
        return x.mean(axis=1, keepdims=True).squeeze()    # a scalar for batch=1

The condition sees the arguments as the call left them.

What to do
  * Mend the code, or the condition if it asks for too much.
  * If the input can't occur, narrow the annotation or add `an.require`.
)"};

Finding postcondition_finding(const Evidence& evidence) {
    Finding finding = start_finding(evidence, kPostcondition.name, {evidence.trace.condition, ""}, "", Pin::line);
    finding.title = "a wrong result from " + evidence.target.qualified_name;
    finding.message = "the result breaks this condition";
    if (std::string fault = text_member(evidence.trace.facts, "fault"); !fault.empty())
        finding.message = std::move(fault);
    if (!evidence.trace.exceptions.empty())
        finding.message = "on this result, the condition raised " + summary_of(evidence.trace.exceptions[0]);
    return finding;
}

}  // namespace mlassay
