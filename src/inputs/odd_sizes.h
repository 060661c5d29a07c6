#pragma once

#include <optional>
#include <vector>

#include "inputs/attempt.h"
#include "inputs/axes.h"
#include "inputs/options.h"

namespace mlassay {

/// A number of the constructor that is also a side of the call's tensors, such as a count of channels.
struct Width {
    std::string name;
    std::vector<Side> sides;
    std::int64_t hole = 0;  // a size at which the call fails
};

/// Finds a width that fails next to the example's, where two sizes in a row pass, so that no multiple is asked for.
std::optional<Width> find_width_with_hole(const Example& example, const std::vector<Axis>& axes,
                                          const Attempt& attempt);

/// A layer that still joins two pictures when the second is one larger on every side is meant to even their sizes out.
/// This finds the shapes, one larger on a single side, at which two tensors then disagree.
std::vector<NetworkOption> find_uneven_shapes(const Example& example, const std::vector<Axis>& axes,
                                              const Attempt& attempt);

/// Whether an example that takes one sample fails with more because its batch is held against another axis: it passes
/// again with as many samples as that axis is long, but not where only some of its tensors get that size.
bool confuses_batch(const Example& example, const Attempt& attempt);

}  // namespace mlassay
