#include "base/sha256.h"

#include <sha2.h>

#include <array>
#include <cstdint>

namespace mlassay {

std::string sha256(std::string_view bytes) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> hex{};
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), hex.data());
}

}  // namespace mlassay
