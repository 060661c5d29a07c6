#include "media/placeholder.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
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

/// A tone as 16-bit mono WAV at 16 kHz, which is what speech services prefer.
std::string tone(std::uint32_t samples) {
    constexpr std::uint32_t kRate = 16'000;
    constexpr double kLoudness = 8000;
    constexpr double kRadiansPerSample = 2 * std::numbers::pi * 220 / kRate;
    const auto bytes = [](std::uint32_t number, unsigned count) {
        std::string little_endian;
        for (unsigned i = 0; i < count; ++i) little_endian += static_cast<char>(number >> (8 * i));
        return little_endian;
    };
    const std::string format =
        bytes(1, 2) + bytes(1, 2) + bytes(kRate, 4) + bytes(2 * kRate, 4) + bytes(2, 2) + bytes(16, 2);
    std::string body = "WAVEfmt " + bytes(16, 4) + format + "data" + bytes(2 * samples, 4);
    for (std::uint32_t i = 0; i < samples; ++i)
        body += bytes(static_cast<std::uint32_t>(std::lround(kLoudness * std::sin(kRadiansPerSample * i))), 2);
    return "RIFF" + bytes(static_cast<std::uint32_t>(body.size()), 4) + body;
}

void write_pictures(const fs::path& folder) {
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

}  // namespace

void write_placeholders(const fs::path& folder) {
    write_pictures(folder);
    write_file(folder / sound_names().at(0), tone(32'000));
    write_file(folder / sound_names().at(1), tone(8'000));
    write_file(folder / text_file_names().at(0),
               "Ada paid $25 for 3 tickets at 10 Market Street in London in 2019.\n"
               "The show was wonderful, but the seats were hard. Call 2025550123 to book.\n");
    write_file(folder / text_file_names().at(1), "Great service!\n");
}

}  // namespace mlassay
