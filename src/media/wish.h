#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "media/sample.h"

namespace mlassay {

enum class Task : std::uint8_t {
    labels,
    objects,
    landmarks,
    emotions,
    printed_text,
    topics,
    entities,
    sentiment,
    speech
};

/// What inputs are wanted.
struct Wish {
    Task task = Task::labels;
    /// A label, a landmark, an emotion ("joy"), a text to print or say, a category path ("/Food & Drink"), an entity's
    /// type ("PERSON") or name, or "positive", "negative" or "neutral".
    std::string subject;
    std::size_t count = 0;
    std::vector<Sample> backgrounds;  // for printed text

    // For speech.
    std::string encoding = "LINEAR16";  // as Google names it
    int rate = 16000;                   // 0 where the call declares none
    std::string language = "en";

    // For printed text.
    bool alone = false;              // no other words, as a comparison with `==` needs
    std::vector<std::string> avoid;  // what the other words must not contain
};

}  // namespace mlassay
