#include "media/placeholder.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <array>
#include <cstdint>
#include <vector>

#include "model/constraint.h"

namespace mlassay {
namespace {

constexpr int kChannels = 3;
constexpr int kJpegQuality = 85;

struct Size {
    int width;
    int height;
};

// In the order of `picture_names`. The boxes in a service's answers fit the smallest.
constexpr std::array<Size, 3> kSizes{{{640, 480}, {360, 480}, {320, 240}}};

/// A disc on a gradient, so that crops and filters have something to work on.
std::vector<std::uint8_t> draw(Size size) {
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int across = x - (size.width / 2);
            const int down = y - (size.height / 2);
            const bool in_disc = 16 * ((across * across) + (down * down)) < size.height * size.height;
            for (const int level : {255 * x / size.width, 255 * y / size.height, in_disc ? 230 : 40}) {
                pixels.push_back(static_cast<std::uint8_t>(level));
            }
        }
    }
    return pixels;
}

void append(void* encoded, void* bytes, int count) {
    static_cast<std::string*>(encoded)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

}  // namespace

void write_placeholder_pictures(const fs::path& folder) {
    std::size_t index = 0;
    for (const std::string& name : picture_names()) {
        const Size size = kSizes.at(index++);
        const std::vector<std::uint8_t> pixels = draw(size);
        std::string encoded;
        if (name.ends_with(".png")) {
            stbi_write_png_to_func(append, &encoded, size.width, size.height, kChannels, pixels.data(),
                                   size.width * kChannels);
        } else {
            stbi_write_jpg_to_func(append, &encoded, size.width, size.height, kChannels, pixels.data(), kJpegQuality);
        }
        write_file(folder / name, encoded);
    }
}

}  // namespace mlassay
