#include "media/placeholder.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "base/replace_file.h"
#include "media/picture.h"
#include "media/sound.h"
#include "model/constraint.h"

namespace mlassay {
namespace {

struct Size {
    int width;
    int height;
};

// In the order of `picture_names`. The boxes in a service's answers fit the smallest.
constexpr std::array<Size, 3> kSizes{{{640, 480}, {360, 480}, {320, 240}}};

/// A disc on a gradient, so that crops and filters have something to work on.
Picture draw(Size size) {
    const auto level = [](int value) { return static_cast<std::uint8_t>(value); };
    Picture picture{size.width, size.height};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int across = x - (size.width / 2);
            const int down = y - (size.height / 2);
            const bool in_disc = 16 * ((across * across) + (down * down)) < size.height * size.height;
            picture.pixels.push_back(
                {level(255 * x / size.width), level(255 * y / size.height), level(in_disc ? 230 : 40)});
        }
    }
    return picture;
}

/// A tone as 16-bit mono WAV at 16 kHz, which is what speech services prefer.
std::string tone(std::uint32_t samples) {
    constexpr std::uint32_t kRate = 16'000;
    constexpr double kLoudness = 8000;
    constexpr double kRadiansPerSample = 2 * std::numbers::pi * 220 / kRate;
    Sound sound{kRate};
    for (std::uint32_t i = 0; i < samples; ++i)
        sound.samples.push_back(static_cast<std::int16_t>(std::lround(kLoudness * std::sin(kRadiansPerSample * i))));
    return sound.as_wav();
}

void write_pictures(const fs::path& folder) {
    std::size_t index = 0;
    for (const std::string& name : picture_names()) {
        const Picture picture = draw(kSizes.at(index++));
        replace_file(folder / name, name.ends_with(".png") ? picture.as_png() : picture.as_jpeg());
    }
}

}  // namespace

void write_placeholders(const fs::path& folder) {
    write_pictures(folder);
    replace_file(folder / sound_names().at(0), tone(32'000));
    replace_file(folder / sound_names().at(1), tone(8'000));
    replace_file(folder / text_file_names().at(0),
                 "Ada paid $25 for 3 tickets at 10 Market Street in London in 2019.\n"
                 "The show was wonderful, but the seats were hard. Call 2025550123 to book.\n");
    replace_file(folder / text_file_names().at(1), "Great service!\n");
}

}  // namespace mlassay
