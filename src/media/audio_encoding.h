#pragma once

#include <string>
#include <string_view>

#include "base/cancellation.h"
#include "base/files.h"
#include "media/sound.h"

namespace mlassay {

/// An encoding is named as by Google. These throw `Error`, with the remedy, for one that can't be made here.
std::string extension_of(const std::string& encoding);
/// Other programs work in `folder`.
std::string encode_sound(const Sound& sound, const std::string& encoding, const fs::path& folder,
                         const Cancellation* cancellation);

/// Whether a sound file can be sent as it is. A `rate` of 0 stands for any.
bool is_encoded_as(std::string_view bytes, const std::string& encoding, std::uint32_t rate);

}  // namespace mlassay
