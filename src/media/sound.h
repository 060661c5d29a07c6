#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// One channel.
struct Sound {
    std::uint32_t rate = 0;
    std::vector<std::int16_t> samples;

    [[nodiscard]] Sound resampled(std::uint32_t new_rate) const;

    [[nodiscard]] std::string as_wav() const;
    [[nodiscard]] std::string as_mulaw_wav() const;
};

struct WavHeader {
    static constexpr std::uint32_t kLinear = 1;
    static constexpr std::uint32_t kMulaw = 7;

    std::uint32_t encoding = 0;
    std::uint32_t channels = 0;
    std::uint32_t rate = 0;
    std::uint32_t bits = 0;
    std::string_view data;
};

/// These throw `Error` with what is wrong.
WavHeader check_wav(std::string_view bytes);
/// Mixes the channels. Gives nothing unless the samples are linear, and of 16 bits or more.
std::optional<Sound> decode_wav(std::string_view bytes);

/// Of at most four bytes.
std::uint32_t little_endian(std::string_view bytes);

}  // namespace mlassay
