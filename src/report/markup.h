#pragma once

#include <string>
#include <string_view>

namespace mlassay {

/// For the text or an attribute of XML or HTML. A character that XML can't hold becomes U+FFFD.
std::string escaped(std::string_view text);

std::string data_address(std::string_view media_type, std::string_view bytes);

}  // namespace mlassay
