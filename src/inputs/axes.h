#pragma once

#include <string>
#include <vector>

#include "inputs/learner.h"

namespace mlassay {

/// Sides of the call's tensors that change together.
struct Axis {
    std::string name;
    std::vector<Side> sides;  // the others are as large as the first, or a multiple of it
    std::int64_t min = 0;
    std::int64_t max = 0;
    Shape only;   // where there are any, it takes these sizes and none between them
    Shape holes;  // sizes within its range at which the call fails

    [[nodiscard]] std::int64_t usual() const { return sides.front().size; }
    /// One of its sides, as a shape names that.
    [[nodiscard]] std::string spelled(const Side& side) const;
};

/// The example with the usual batch, if it passes with one.
Example with_usual_batch(const Example& example, bool is_inner, const Attempt& attempt);

/// Finds by experiment which sides of a passing example may take other sizes. Their bounds are left at the usual size.
/// The axis that holds features or channels is taken as fixed, since that is how a model is built.
std::vector<Axis> find_axes(const Example& example, const Clues& clues, const Attempt& attempt);

/// Whether the first side of the first tensor is a batch, and the sides that go with it.
std::vector<Side> batch_of(const Example& example);

}  // namespace mlassay
