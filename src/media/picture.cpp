#include "media/picture.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_GIF
#define STBI_ONLY_BMP
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "base/error.h"

namespace mlassay {
namespace {

constexpr int kChannels = 3;
constexpr int kJpegQuality = 85;
static_assert(sizeof(Colour) == kChannels);

std::size_t place(int x, int y, int width) {
    return (static_cast<std::size_t>(y) * static_cast<std::size_t>(width)) + static_cast<std::size_t>(x);
}

void append(void* encoded, void* bytes, int count) {
    static_cast<std::string*>(encoded)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

const stbi_uc* start_of(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

}  // namespace

Picture Picture::filled(int width, int height, Colour colour) {
    return {width, height, std::vector<Colour>(place(0, height, width), colour)};
}

void Picture::blend(int x, int y, Colour colour, double share) {
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    Colour& pixel = pixels[place(x, y, width)];
    for (std::size_t i = 0; i < kChannels; ++i)
        pixel[i] = static_cast<std::uint8_t>(std::lround(pixel[i] + (share * (colour[i] - pixel[i]))));
}

Picture Picture::scaled(int new_width, int new_height) const {
    const auto from = [](int at, std::int64_t old_size, int new_size) {
        return static_cast<int>(at * old_size / new_size);
    };
    Picture result{new_width, new_height};
    for (int y = 0; y < new_height; ++y) {
        for (int x = 0; x < new_width; ++x)
            result.pixels.push_back(pixels[place(from(x, width, new_width), from(y, height, new_height), width)]);
    }
    return result;
}

std::string Picture::as_png() const {
    std::string encoded;
    stbi_write_png_to_func(append, &encoded, width, height, kChannels, pixels.data(), width * kChannels);
    return encoded;
}

std::string Picture::as_jpeg() const {
    std::string encoded;
    stbi_write_jpg_to_func(append, &encoded, width, height, kChannels, pixels.data(), kJpegQuality);
    return encoded;
}

void check_picture_header(std::string_view bytes, const SizeLimit& largest) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(start_of(bytes), static_cast<int>(bytes.size()), &width, &height, nullptr) == 0)
        throw Error("the picture's header is broken, or of a rare kind");
    if (std::abs(static_cast<double>(width) * height) > static_cast<double>(largest.amount()))
        throw Error("the picture is larger than {}", largest.text());
}

Picture decode_picture(std::string_view bytes, const SizeLimit& largest) {
    check_picture_header(bytes, largest);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(start_of(bytes), static_cast<int>(bytes.size()), &width, &height, nullptr, kChannels),
        stbi_image_free);
    if (!pixels || width <= 0 || height <= 0) throw Error("the picture can't be decoded");
    Picture picture = Picture::filled(width, height, {});
    std::memcpy(picture.pixels.data(), pixels.get(), picture.pixels.size() * kChannels);
    return picture;
}

}  // namespace mlassay
