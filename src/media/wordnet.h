#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mlassay {

/// WordNet's nouns, as `cmake/wordnet.py` left them.
struct WordNet {
    /// Places in `meanings`.
    using Senses = std::vector<std::uint32_t>;

    struct Meaning {
        std::string_view name;    // empty where each of its words mostly means something else
        std::uint32_t uses = 0;   // of the name, in WordNet's corpus
        bool is_general = false;  // such as "artifact"
        Senses broader;
        Senses narrower;
        Senses linked;  // parts, wholes and substances
    };

    std::vector<Meaning> meanings;
    std::unordered_map<std::string_view, Senses> words;  // in lower case, with spaces for hyphens
};

/// Read at the first call.
const WordNet& wordnet();

}  // namespace mlassay
