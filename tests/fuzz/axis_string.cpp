#include "base/error.h"
#include "base/text.h"
#include "model/axes.h"
#include "targets.h"

namespace mlassay::fuzz {

void axis_string(std::string_view bytes) {
    for (const std::int64_t size : std::initializer_list<std::int64_t>{3, 0, -1, INT64_MAX, INT64_MIN}) {
        try {
            for (const AxisTerm& term : parse_axes(bytes)) {
                if (term.expression.empty()) continue;
                evaluate_axis(term.expression, [&](const std::string& name) {
                    require(has(term.names, name), "a term lists every name in it");
                    return size;
                });
            }
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a clear refusal
        }
    }
}

}  // namespace mlassay::fuzz
