#include "media/sound.h"

#include <speex/speex_resampler.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>

#include "base/error.h"

namespace mlassay {
namespace {

constexpr std::uint32_t kLowestRate = 1000;
constexpr std::uint32_t kHighestRate = 384'000;

std::string bytes_of(std::size_t number, unsigned count) {
    std::string bytes;
    for (unsigned i = 0; i < count; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

std::string chunk(const std::string& name, const std::string& content) {
    return name + bytes_of(content.size(), 4) + content + std::string(content.size() % 2, '\0');
}

std::string wav(std::uint32_t encoding, std::size_t rate, std::size_t width, const std::string& data) {
    std::string format = bytes_of(encoding, 2) + bytes_of(1, 2) + bytes_of(rate, 4) + bytes_of(rate * width, 4) +
                         bytes_of(width, 2) + bytes_of(8 * width, 2);
    if (encoding != WavHeader::kLinear) format += bytes_of(0, 2);  // the size of its extension
    return chunk("RIFF", "WAVE" + chunk("fmt ", format) + chunk("data", data));
}

/// ITU-T G.711.
char mulaw(std::int16_t sample) {
    constexpr int kLoudest = 32635;
    constexpr int kBias = 132;
    const auto size = static_cast<unsigned>(std::min(std::abs(int{sample}), kLoudest) + kBias);
    const auto exponent = static_cast<unsigned>(std::bit_width(size)) - 8;
    return static_cast<char>(~((sample < 0 ? 0x80U : 0U) | (exponent << 4U) | ((size >> (exponent + 3)) & 0xFU)));
}

void read_format(std::string_view format, WavHeader& header) {
    constexpr std::uint32_t kExtensible = 0xFFFE;
    if (format.size() < 16) return;
    header.encoding = little_endian(format.substr(0, 2));
    header.channels = little_endian(format.substr(2, 2));
    header.rate = little_endian(format.substr(4, 4));
    header.bits = little_endian(format.substr(14, 2));
    if (header.encoding == kExtensible && format.size() >= 26) header.encoding = little_endian(format.substr(24, 2));
}

}  // namespace

Sound Sound::resampled(std::uint32_t new_rate) const {
    if (new_rate == rate) return *this;
    const std::unique_ptr<SpeexResamplerState, void (*)(SpeexResamplerState*)> resampler(
        speex_resampler_init(1, rate, new_rate, SPEEX_RESAMPLER_QUALITY_DESKTOP, nullptr), speex_resampler_destroy);
    if (!resampler) throw Error("sound of {} Hz can't be resampled to {} Hz", rate, new_rate);
    speex_resampler_skip_zeros(resampler.get());
    // Silence pushes the end out of the filter.
    std::vector<std::int16_t> input = samples;
    input.resize(input.size() + static_cast<std::size_t>(speex_resampler_get_input_latency(resampler.get())));
    Sound result{new_rate, std::vector<std::int16_t>(samples.size() * new_rate / rate)};
    auto read = static_cast<std::uint32_t>(input.size());
    auto written = static_cast<std::uint32_t>(result.samples.size());
    speex_resampler_process_int(resampler.get(), 0, input.data(), &read, result.samples.data(), &written);
    return result;
}

std::string Sound::as_wav() const {
    std::string data;
    for (const std::int16_t sample : samples) data += bytes_of(static_cast<std::uint16_t>(sample), 2);
    return wav(WavHeader::kLinear, rate, 2, data);
}

std::string Sound::as_mulaw_wav() const {
    std::string data;
    for (const std::int16_t sample : samples) data += mulaw(sample);
    return wav(WavHeader::kMulaw, rate, 1, data);
}

WavHeader check_wav(std::string_view bytes) {
    // A program that writes to a pipe can't know the size, and gives a huge one.
    constexpr std::size_t kUnknownSize = 0x7FFF0000;
    WavHeader header;
    for (std::size_t at = 12; at + 8 <= bytes.size() && header.data.empty();) {
        const std::size_t size = little_endian(bytes.substr(at + 4, 4));
        const std::string_view content = bytes.substr(at + 8, size);
        if (content.size() < size && size < kUnknownSize) throw Error("the sound is cut off");
        if (bytes.substr(at, 4) == "fmt ") read_format(content, header);
        if (bytes.substr(at, 4) == "data") header.data = content;
        at += 8 + size + (size % 2);
    }
    if (header.channels == 0 || header.rate < kLowestRate || header.rate > kHighestRate)
        throw Error("the sound's header is broken");
    if (header.data.empty()) throw Error("the sound has no samples");
    return header;
}

std::optional<Sound> decode_wav(std::string_view bytes) {
    const WavHeader header = check_wav(bytes);
    const std::size_t width = header.bits / 8;
    if (header.encoding != WavHeader::kLinear || width < 2) return std::nullopt;
    Sound sound{header.rate};
    for (std::string_view rest = header.data; rest.size() >= width * header.channels;) {
        std::int64_t sum = 0;
        for (std::uint32_t channel = 0; channel < header.channels; ++channel, rest.remove_prefix(width))
            sum += static_cast<std::int16_t>(little_endian(rest.substr(width - 2, 2)));
        sound.samples.push_back(static_cast<std::int16_t>(sum / header.channels));
    }
    return sound;
}

std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) number = (number << 8U) | static_cast<unsigned char>(bytes[i]);
    return number;
}

}  // namespace mlassay
