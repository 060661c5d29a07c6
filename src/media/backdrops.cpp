#include "media/backdrops.h"

#include <cmath>

namespace mlassay {
namespace {

constexpr int kWidth = 640;
constexpr int kHeight = 480;

Colour colour_from(Random& random, int darkest) {
    Colour colour{};
    for (std::uint8_t& level : colour) level = static_cast<std::uint8_t>(random.between(darkest, 255));
    return colour;
}

}  // namespace

Picture blank_picture(Random& random) { return Picture::filled(kWidth, kHeight, colour_from(random, 230)); }

Picture random_picture(Random& random) {
    Picture picture = Picture::filled(kWidth, kHeight, colour_from(random, 0));
    for (std::int64_t blots = random.between(5, 20); blots > 0; --blots) {
        const Colour colour = colour_from(random, 0);
        const auto x = static_cast<int>(random.below(kWidth));
        const auto y = static_cast<int>(random.below(kHeight));
        const auto radius = static_cast<int>(random.between(20, 120));
        for (int down = -radius; down <= radius; ++down) {
            const auto half = static_cast<int>(std::sqrt((radius * radius) - (down * down)));
            for (int across = -half; across <= half; ++across) picture.blend(x + across, y + down, colour, 0.6);
        }
    }
    return picture;
}

}  // namespace mlassay
