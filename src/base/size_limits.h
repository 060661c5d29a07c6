#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace mlassay {

/// A bound on the size of an input, which the user can change.
struct SizeLimit {
    std::string_view name;
    std::string_view unit;
    double value = 0;  // in the unit
    double most = 0;   // that the value may be set to
    double scale = 1;  // the bytes or pixels in a unit

    [[nodiscard]] std::uint64_t amount() const { return static_cast<std::uint64_t>(value * scale); }

    /// For a refusal: "the limit of 5 MB (--limit source=N)".
    [[nodiscard]] std::string text() const;
};

struct SizeLimits {
    SizeLimit source{"source", "MB", 5, 64, 1e6};
    SizeLimit depth{"depth", "levels", 64, 200};  // Python's own recursion limit is not far above
    SizeLimit elements{"elements", "array elements", 0x1.0p28, 0x1.0p40};
    SizeLimit file{"file", "MB", 20, 2000, 1e6};  // the picture decoder counts bytes in an `int`
    SizeLimit picture{"picture", "megapixels", 50, 500, 1e6};
    SizeLimit message{"message", "MB", 64, 4000, 1e6};
    SizeLimit output{"output", "MB", 1, 1000, 1e6};

    static constexpr std::array kAll{&SizeLimits::source, &SizeLimits::depth,   &SizeLimits::elements,
                                     &SizeLimits::file,   &SizeLimits::picture, &SizeLimits::message,
                                     &SizeLimits::output};
};

}  // namespace mlassay
