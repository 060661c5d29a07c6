#include "media/audio_encoding.h"

#include <array>

#include "base/error.h"
#include "base/text.h"
#include "media/formats.h"
#include "media/tool.h"

namespace mlassay {
namespace {

struct Encoding {
    std::string_view name;
    std::string_view extension;
    std::string_view codec;    // ffmpeg's name for it
    std::string_view command;  // of a smaller program that does too; the same sound must give the same bytes
};

constexpr std::array<Encoding, 6> kEncodings{{
    {"LINEAR16", ".wav"},
    {"MULAW", ".wav"},
    {"FLAC", ".flac", "flac", "flac --silent -o OUT IN"},
    {"OGG_OPUS", ".ogg", "libopus", "opusenc --quiet --serial 1 IN OUT"},
    {"WEBM_OPUS", ".webm", "libopus"},
    {"MP3", ".mp3", "libmp3lame"},
}};

/// A call that declares none leaves it to the file's header.
bool is_undeclared(const std::string& name) { return is_one_of(name, {"", "ENCODING_UNSPECIFIED"}); }

const Encoding& encoding_named(const std::string& name) {
    if (is_undeclared(name)) return kEncodings[0];
    for (const Encoding& encoding : kEncodings) {
        if (encoding.name == name) return encoding;
    }
    throw Error("mlassay can't encode {}. Give recordings with --media", name);
}

std::vector<std::string> command_for(const Encoding& encoding) {
    const std::string ffmpeg =
        fmt::format("ffmpeg -nostdin -v error -i IN -c:a {} -fflags +bitexact -flags:a +bitexact OUT", encoding.codec);
    for (const std::string_view command : {encoding.command, std::string_view(ffmpeg)}) {
        std::vector<std::string> words = split_words(command);
        if (const std::optional<fs::path> tool = words.empty() ? std::nullopt : find_tool(words[0])) {
            words[0] = tool->string();
            return words;
        }
    }
    throw Error("nothing here encodes {}. Install ffmpeg", encoding.name);
}

}  // namespace

std::string extension_of(const std::string& encoding) { return std::string(encoding_named(encoding).extension); }

std::string encode_sound(const Sound& sound, const std::string& encoding, const fs::path& folder,
                         const Cancellation* cancellation) {
    const Encoding& wanted = encoding_named(encoding);
    if (wanted.codec.empty()) return wanted.name == "MULAW" ? sound.as_mulaw_wav() : sound.as_wav();
    const fs::path input = folder / "plain.wav";
    const fs::path output = folder / ("encoded" + std::string(wanted.extension));
    std::vector<std::string> words = command_for(wanted);
    std::ranges::replace(words, std::string("IN"), input.string());
    std::ranges::replace(words, std::string("OUT"), output.string());
    write_file(input, sound.as_wav());
    return run_tool(words, output, cancellation);
}

bool is_encoded_as(std::string_view bytes, const std::string& encoding, std::uint32_t rate) {
    const std::string extension = check_format(bytes).extension;
    if (extension == ".wav") {
        const WavHeader header = check_wav(bytes);
        const bool is_linear = header.encoding == WavHeader::kLinear && header.bits == 16;
        const bool is_right = encoding == "MULAW" ? header.encoding == WavHeader::kMulaw
                                                  : is_linear && (encoding == "LINEAR16" || is_undeclared(encoding));
        return is_right && header.channels == 1 && (rate == 0 || header.rate == rate);
    }
    if (extension == ".flac") {
        // The rate is 20 bits of its first block, high ones first.
        const std::uint32_t own_rate = little_endian(std::string{bytes[20], bytes[19], bytes[18]}) >> 4U;
        return (encoding == "FLAC" || is_undeclared(encoding)) && (rate == 0 || own_rate == rate);
    }
    if (extension == ".amr") return encoding == (bytes.starts_with("#!AMR-WB") ? "AMR_WB" : "AMR");
    if (extension == ".ogg") return encoding == "OGG_OPUS" && contains(bytes, "OpusHead");
    return encoding == (extension == ".mp3" ? "MP3" : "WEBM_OPUS");
}

}  // namespace mlassay
