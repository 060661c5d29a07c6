#include "services/steps/text_spans.h"

#include "base/text.h"
#include "services/call/drawn.h"
#include "services/steps/document.h"

namespace mlassay {
namespace {

std::string spanned_text(const Json& step, const Asked& asked) {
    const Json& text = asked.at(step.at("of"));
    return text.is_string() ? text.get<std::string>() : "";
}

Document document_of(const Json& step, const Asked& asked) {
    const Json request{{"document", {{"content", spanned_text(step, asked)}}}};
    return Document({asked.call, request});
}

void write_span(Json& item, const Json& step, const Document& document, Document::Range range, std::size_t number) {
    const std::size_t begin = document.tokens()[range.first].begin;
    const std::size_t end = document.tokens()[range.end - 1].end;
    const Json span{{"text", document.text(range)},
                    {"begin", begin},
                    {"end", end},
                    {"length", end - begin},
                    {"number", number + 1}};
    for (const auto& [key, value] : span.items()) {
        if (step.contains(key)) item[text_member(step, key)] = value;
    }
}

}  // namespace

void pick_spans(Json& node, const Json& step, const Asked& asked) {
    const Document document = document_of(step, asked);
    const std::vector<Document::Token>& tokens = document.tokens();
    const auto is_word = [&](std::size_t at) {
        return at < tokens.size() && tokens[at].kind != Document::Token::Kind::punctuation;
    };
    Json kept = Json::array();
    std::size_t next = 0;
    for (Json item : plain(node)) {
        // `start` counts from the end of the span before, and wraps round so that a short text has spans too.
        std::size_t first = next + static_cast<std::size_t>(number_in(item.at("start")));
        if (first >= tokens.size()) first = next;
        while (first < tokens.size() && !is_word(first)) ++first;
        if (first >= tokens.size()) break;
        next = first + 1;
        while (static_cast<double>(next - first) < number_in(item.at("words")) && is_word(next)) ++next;
        item.erase("start");
        item.erase("words");
        write_span(item, step, document, {first, next}, first);
        kept.push_back(std::move(item));
    }
    node = kept.size() == plain(node).size() ? with_value(node, kept) : kept;
}

void span_each(Json& node, const Json& step, const Asked& asked) {
    const Document document = document_of(step, asked);
    std::vector<Document::Range> ranges;
    ranges.reserve(document.tokens().size());
    for (std::size_t at = 0; at < document.tokens().size(); ++at) ranges.push_back({at, at + 1});
    if (member(step, "unit") == "sentence") ranges = document.sentences();
    const Json drawn = plain(node);
    node = Json::array();
    for (std::size_t i = 0; i < ranges.size() && !drawn.empty(); ++i)
        write_span(node.emplace_back(drawn.at(i % drawn.size())), step, document, ranges[i], i);
}

void redact_spans(Json& node, const Json& step, const Asked& asked) {
    std::u32string letters = decode_utf8(spanned_text(step, asked));
    for (const Json& entity : plain(node.at("entities"))) {
        const std::size_t length = entity.at("length");
        letters.replace(entity.at("offset").get<std::size_t>(), length, length, U'*');
    }
    node["redactedText"] = encode_utf8(letters);
}

void refuse_blank(Json& node, const Json& step, const Asked& asked) {
    if (asked.at(step.at("of")).is_string() && trim(spanned_text(step, asked)).empty()) node = step.at("answer");
}

void list_lines_and_words(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    Json found = plain(node);
    const std::size_t lines = found.size();
    for (std::size_t line = 0; line < lines; ++line) {
        found[line].update({{"Type", "LINE"}, {"Id", line}});
        const Json text = found[line].at("DetectedText");
        const std::vector<std::string> words = split_words(text_in(text));
        for (std::size_t i = 0; i < words.size(); ++i) {
            Json word = found[line];
            word.update({{"Type", "WORD"}, {"Id", found.size()}, {"ParentId", line}});
            word["DetectedText"] = word_of(text, i, words[i]);
            found.push_back(std::move(word));
        }
    }
    node = std::move(found);
}

}  // namespace mlassay
