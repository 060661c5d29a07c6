#include <cmath>
#include <limits>

#include "model/constraint_reader.h"

namespace mlassay {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// An open side means ordinary magnitudes: an overflow at 1e308 is noise.
constexpr double kOrdinary = 1e6;
// An excluded bound is approached to this share of the range, not to 5e-324, at which any division overflows.
constexpr double kNearBound = 1e-6;

double largest_of(int width) {
    if (width == 16) return 65504;
    return width == 32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
}

/// The first float of this width from `bound` on, in `direction`.
double first_inside(double bound, double direction, bool excluded, double margin, int width) {
    const auto is_inside = [&](double real) { return real == bound ? !excluded : (real - bound) * direction > 0; };
    double step = excluded ? margin : 0;
    while (!is_inside(round_to_width(bound + (direction * step), width))) {
        step = std::max(2 * step, std::numeric_limits<double>::denorm_min());
    }
    return round_to_width(bound + (direction * step), width);
}

}  // namespace

DomainPtr parse_float_constraint(const ConstraintReader& reader) {
    const std::int64_t width = reader.integer("width").value_or(64);
    if (width != 16 && width != 32 && width != 64) reader.fail("width must be 16, 32 or 64, not {}", width);
    Floats floats{.width = static_cast<int>(width)};

    const double min = reader.real("min").value_or(-kInfinity);
    const double max = reader.real("max").value_or(kInfinity);
    const double largest = largest_of(floats.width);
    const double low = std::max(-largest, min > -kInfinity ? min : std::min(-kOrdinary, 2 * max));
    const double high = std::min(largest, max < kInfinity ? max : std::max(kOrdinary, 2 * min));
    if (low > high) reader.fail("min={} is above max={}, so there is no value: swap or widen them", low, high);

    const double margin = std::min(1.0, high - low) * kNearBound;
    floats.min = first_inside(low, 1, reader.flag("exclude_min") && low == min, margin, floats.width);
    floats.max = first_inside(high, -1, reader.flag("exclude_max") && high == max, margin, floats.width);
    if (floats.min > floats.max)
        reader.fail("no {}-bit float lies between {} and {}: widen the bounds", width, low, high);

    if (reader.flag("allow_inf")) {
        if (max == kInfinity) floats.specials.push_back(kInfinity);
        if (min == -kInfinity) floats.specials.push_back(-kInfinity);
        if (floats.specials.empty()) reader.fail("no infinity lies within the bounds: drop a bound, or allow_inf");
    }
    if (reader.flag("allow_nan")) floats.specials.push_back(std::numeric_limits<double>::quiet_NaN());
    return make_domain(std::move(floats));
}

}  // namespace mlassay
