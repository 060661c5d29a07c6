#include "services/steps/document.h"

#include "base/text.h"

namespace mlassay {
namespace {

// Stands for a document in Cloud Storage, whose text the request doesn't hold.
constexpr std::string_view kStoredText =
    "Ada paid $25 for 3 tickets at 10 Market Street in London in 2019. The show was wonderful, but the seats were "
    "hard.";

bool is_digit(char32_t letter) { return letter >= '0' && letter <= '9'; }

bool is_letter(char32_t letter) {
    const bool is_symbol = letter < 0xC0 || (letter >= 0x2000 && letter < 0x3040) || letter >= 0x1F000;
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || !is_symbol;
}

int units_of(char32_t letter, const std::string& encoding) {
    if (encoding == "UTF8") return static_cast<int>(encode_utf8({&letter, 1}).size());
    return encoding == "UTF16" && letter > 0xFFFF ? 2 : 1;
}

}  // namespace

Document::Document(const Asked& asked) {
    const Json& document = asked.at("/document");
    letters_ =
        decode_utf8(document.contains("gcsContentUri") ? std::string(kStoredText) : text_member(document, "content"));
    if (const Json& encoding = asked.at("/encodingType"); encoding.is_string()) {
        offsets_.push_back(0);
        for (const char32_t letter : letters_) offsets_.push_back(offsets_.back() + units_of(letter, encoding));
    }
    find_tokens(member(document, "type") == "HTML");
    find_sentences();
}

void Document::find_tokens(bool is_html) {
    for (std::size_t at = 0; at < letters_.size();) {
        Token token{at, at, Token::Kind::number};
        for (; at < letters_.size() && (is_letter(letters_[at]) || is_digit(letters_[at])); ++at) {
            if (!is_digit(letters_[at])) token.kind = Token::Kind::word;
        }
        if (at == token.begin) {
            token.kind = Token::Kind::punctuation;
            if (is_html && letters_[at] == '<') {
                at = std::min(letters_.find('>', at), letters_.size()) + 1;
                continue;
            }
            if (letters_[at++] <= ' ') continue;
        }
        token.end = at;
        tokens_.push_back(token);
    }
}

void Document::find_sentences() {
    std::size_t first = 0;
    for (std::size_t end = 1; end <= tokens_.size(); ++end) {
        const bool is_last = end == tokens_.size();
        if (is_last ||
            (is_one_of(text({end - 1, end}), {".", "!", "?"}) && tokens_[end].begin > tokens_[end - 1].end)) {
            sentences_.push_back({first, end});
            first = end;
        }
    }
}

std::string Document::text(Range range) const {
    const std::size_t begin = tokens_[range.first].begin;
    return encode_utf8(std::u32string_view(letters_).substr(begin, tokens_[range.end - 1].end - begin));
}

Json Document::span(Range range) const {
    return {{"content", text(range)}, {"beginOffset", offsets_.empty() ? -1 : offsets_[tokens_[range.first].begin]}};
}

}  // namespace mlassay
