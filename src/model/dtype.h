#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

struct ElementRange {
    double min = 0;
    double max = 0;
};

/// The element types that an array can be built with.
std::vector<std::string> dtype_names();

/// The elements of an array with these bounds, or nothing where the type has none within them.
/// An absent bound means ordinary magnitudes, since an overflow at 1e38 is noise.
std::optional<ElementRange> element_range(std::string_view dtype, std::optional<double> min, std::optional<double> max);

}  // namespace mlassay
