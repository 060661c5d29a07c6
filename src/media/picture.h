#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/size_limits.h"

namespace mlassay {

using Colour = std::array<std::uint8_t, 3>;

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels;  // row by row

    static Picture filled(int width, int height, Colour colour);

    /// Covers `share` of a pixel's colour. A place outside the picture is ignored.
    void blend(int x, int y, Colour colour, double share);
    [[nodiscard]] Picture scaled(int new_width, int new_height) const;

    [[nodiscard]] std::string as_png() const;
    [[nodiscard]] std::string as_jpeg() const;
};

/// These take JPEG, PNG, GIF and BMP. They throw `Error` with what is wrong.
void check_picture_header(std::string_view bytes, const SizeLimit& largest);
Picture decode_picture(std::string_view bytes, const SizeLimit& largest = SizeLimits().picture);

}  // namespace mlassay
