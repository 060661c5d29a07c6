#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "services/call/asked.h"

namespace mlassay {

/// The text of a request to the Language service, cut into tokens and sentences.
class Document {
public:
    struct Token {
        enum class Kind : std::uint8_t { word, number, punctuation };

        std::size_t begin = 0;  // in characters
        std::size_t end = 0;
        Kind kind = Kind::word;
    };

    /// Of tokens. The end is excluded.
    struct Range {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    explicit Document(const Asked& asked);

    [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
    [[nodiscard]] const std::vector<Range>& sentences() const { return sentences_; }

    [[nodiscard]] std::string text(Range range) const;
    /// The service's `TextSpan`, with the offset in the request's encoding.
    [[nodiscard]] Json span(Range range) const;

private:
    void find_tokens(bool is_html);
    void find_sentences();

    std::u32string letters_;
    std::vector<int> offsets_;  // by character; empty where the request names no encoding
    std::vector<Token> tokens_;
    std::vector<Range> sentences_;
};

}  // namespace mlassay
