#include "model/dtype.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace mlassay {
namespace {

struct Dtype {
    std::string_view name;
    double min;
    double max;
    bool whole;
};

constexpr double kOrdinaryElement = 100;
constexpr double kExactIntegers = 0x1.0p53;  // bounds travel as doubles

constexpr std::array<Dtype, 15> kDtypes{{
    {"float32", -3.4e38, 3.4e38, false},
    {"float64", -1.79e308, 1.79e308, false},
    {"float16", -65504, 65504, false},
    {"bfloat16", -3.3e38, 3.3e38, false},
    {"complex64", -3.4e38, 3.4e38, false},
    {"complex128", -1.79e308, 1.79e308, false},
    {"int8", -128, 127, true},
    {"int16", -32768, 32767, true},
    {"int32", -0x1.0p31, 0x1.0p31 - 1, true},
    {"int64", -kExactIntegers, kExactIntegers, true},
    {"uint8", 0, 255, true},
    {"uint16", 0, 65535, true},
    {"uint32", 0, 0x1.0p32 - 1, true},
    {"uint64", 0, kExactIntegers, true},
    {"bool", 0, 1, true},
}};

}  // namespace

std::vector<std::string> dtype_names() {
    std::vector<std::string> names;
    names.reserve(kDtypes.size());
    for (const Dtype& dtype : kDtypes) names.emplace_back(dtype.name);
    return names;
}

std::optional<ElementRange> element_range(std::string_view name, std::optional<double> min, std::optional<double> max) {
    const auto* dtype = std::ranges::find(kDtypes, name, &Dtype::name);
    if (dtype == kDtypes.end()) return std::nullopt;
    const double ordinary = name == "uint8" ? dtype->max : kOrdinaryElement;  // pixels
    double low = min.value_or(max && *max <= -ordinary ? *max - (2 * ordinary) : -ordinary);
    double high = max.value_or(low >= ordinary ? low + (2 * ordinary) : ordinary);
    low = std::max(dtype->whole ? std::ceil(low) : low, dtype->min);
    high = std::min(dtype->whole ? std::floor(high) : high, dtype->max);
    return low <= high ? std::optional(ElementRange{low, high}) : std::nullopt;
}

}  // namespace mlassay
