#pragma once

#include <cstdint>
#include <string>

#include "base/files.h"

namespace mlassay {

enum class Medium : std::uint8_t { picture, text, sound };

/// One realistic input.
struct Sample {
    Medium medium = Medium::picture;
    std::string label;   // what a person would call it; empty for blank, random and unrelated ones
    fs::path file;       // of a picture or sound, absolute
    std::string text;    // of a text; for rendered pictures and synthesised sounds, the words in them
    std::string sha256;  // of the file's bytes, or the text's UTF-8 exactly as it will be sent
    std::string name;    // short, for reports: a relative path, "tweets.csv:17", or the page's URL
    std::string source;
    std::string licence;
};

}  // namespace mlassay
