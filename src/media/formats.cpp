#include "media/formats.h"

#include "base/error.h"
#include "base/text.h"
#include "media/picture.h"
#include "media/sound.h"

namespace mlassay {
namespace {

using namespace std::string_view_literals;

// Shorter than this, a file has room for little more than its signature.
constexpr std::size_t kShortestFile = 26;

unsigned byte_at(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

/// The segments before the scan are stepped over, since a thumbnail among them has an end mark of its own.
bool is_whole_jpeg(std::string_view bytes) {
    constexpr unsigned kStartOfScan = 0xDA;
    std::size_t at = 2;
    while (at + 4 <= bytes.size() && byte_at(bytes, at + 1) != kStartOfScan) {
        const bool is_padding = byte_at(bytes, at) != 0xFF || byte_at(bytes, at + 1) == 0xFF;
        at += is_padding ? 1 : 2 + (256 * byte_at(bytes, at + 2)) + byte_at(bytes, at + 3);
    }
    return bytes.find("\xFF\xD9", at) != std::string_view::npos;
}

Format picture(std::string extension, bool is_whole) {
    if (!is_whole) throw Error("the picture is cut off");
    return {Medium::picture, std::move(extension)};
}

}  // namespace

Format check_format(std::string_view bytes, const SizeLimit& largest_picture) {
    if (bytes.empty()) throw Error("it is empty");
    if (bytes.starts_with("version https://git-lfs")) throw Error("it is a Git LFS pointer: run `git lfs pull`");
    if (bytes.size() < kShortestFile) throw Error("it is too short for a picture or a sound");
    const std::string_view riff_kind = bytes.starts_with("RIFF") ? bytes.substr(8, 4) : "";
    if (riff_kind == "WAVE") {
        check_wav(bytes);
        return {Medium::sound, ".wav"};
    }
    if (bytes.starts_with("fLaC")) return {Medium::sound, ".flac"};
    if (bytes.starts_with("OggS")) return {Medium::sound, ".ogg"};
    if (bytes.starts_with("\x1A\x45\xDF\xA3")) return {Medium::sound, ".webm"};
    if (bytes.starts_with("#!AMR")) return {Medium::sound, ".amr"};
    if (bytes.starts_with("ID3") || (byte_at(bytes, 0) == 0xFF && (byte_at(bytes, 1) & 0xE6U) == 0xE2))
        return {Medium::sound, ".mp3"};

    if (riff_kind == "WEBP") return picture(".webp", little_endian(bytes.substr(4, 4)) <= bytes.size() - 8);
    if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) return picture(".tif", true);
    Format format{};
    if (bytes.starts_with("\xFF\xD8")) {
        format = picture(".jpg", is_whole_jpeg(bytes));
    } else if (bytes.starts_with("\x89PNG")) {
        format = picture(".png", bytes.rfind("IEND") != std::string_view::npos);
    } else if (bytes.starts_with("GIF8")) {
        format = picture(".gif", contains(bytes.substr(bytes.size() - 16), ";"));
    } else if (bytes.starts_with("BM")) {
        format = picture(".bmp", little_endian(bytes.substr(2, 4)) <= bytes.size());
    } else {
        throw Error("it is no picture or sound in a known format");
    }
    check_picture_header(bytes, largest_picture);
    return format;
}

}  // namespace mlassay
