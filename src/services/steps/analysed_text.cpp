#include "services/steps/analysed_text.h"

#include <fmt/format.h>

#include <cmath>

#include "base/hash.h"
#include "base/text.h"
#include "services/call/drawn.h"
#include "services/steps/document.h"

namespace mlassay {
namespace {

using Range = Document::Range;
using TokenKind = Document::Token::Kind;

std::size_t count_in(const Json& node) { return plain(node).get<std::size_t>(); }
bool is_capitalised(const std::string& text) { return text[0] >= 'A' && text[0] <= 'Z'; }
bool is_numeric(const std::string& type) {
    return is_one_of(type, {"NUMBER", "DATE", "PRICE", "PHONE_NUMBER", "ADDRESS"});
}

/// The tokens around `at` that can be an entity of the type, if any can.
std::optional<Range> mention_at(const Document& document, std::size_t at, const std::string& type,
                                std::size_t most_words) {
    constexpr std::size_t kYearDigits = 4;
    constexpr std::size_t kLeastPhoneDigits = 7;
    const std::vector<Document::Token>& tokens = document.tokens();
    const auto with_words = [&](std::size_t most) {
        std::size_t end = at + 1;
        while (end < tokens.size() && end - at < most && tokens[end].kind == TokenKind::word &&
               !contains(document.text({end - 1, end + 1}), "\n"))
            ++end;
        return Range{at, end};
    };
    if (!is_numeric(type))
        return tokens[at].kind == TokenKind::word ? std::optional(with_words(most_words)) : std::nullopt;
    if (tokens[at].kind != TokenKind::number) return std::nullopt;
    const std::size_t digits = tokens[at].end - tokens[at].begin;
    if (type == "PRICE") {
        if (at + 1 < tokens.size() && document.text({at + 1, at + 2}) == "dollars") return Range{at, at + 2};
        return at > 0 && document.text({at - 1, at}) == "$" ? std::optional(Range{at - 1, at + 1}) : std::nullopt;
    }
    if (type == "ADDRESS") return with_words(3).end > at + 1 ? std::optional(with_words(3)) : std::nullopt;
    const bool fits = type == "NUMBER" || (type == "DATE" ? digits == kYearDigits : digits >= kLeastPhoneDigits);
    return fits ? std::optional(Range{at, at + 1}) : std::nullopt;
}

std::optional<Range> find_mention(const Document& document, const Json& entity) {
    const std::size_t count = document.tokens().size();
    for (std::size_t step = 0; step < count; ++step) {
        const std::size_t at = (count_in(entity.at("start")) + step) % count;
        if (const auto found = mention_at(document, at, text_in(entity.at("type")), count_in(entity.at("words"))))
            return found;
    }
    return std::nullopt;
}

Json metadata_of(const std::string& type, const std::string& name, bool is_known) {
    if (type == "NUMBER") return {{"value", name}};
    if (type == "DATE") return {{"year", name}};
    if (type == "PHONE_NUMBER") return {{"number", name}};
    if (type == "PRICE") {
        const std::string amount(trim(replace_all(replace_all(name, "$", ""), "dollars", "")));
        return {{"value", amount + ".000000"}, {"currency", "USD"}};
    }
    if (type == "ADDRESS") {
        const std::size_t digits = name.find_first_not_of("0123456789");
        return {{"street_number", name.substr(0, digits)}, {"street_name", std::string(trim(name.substr(digits)))}};
    }
    if (!is_known) return Json::object();
    return {{"mid", fmt::format("/m/0{:07x}", hash_text(name) & 0xFFFFFFFU)},
            {"wikipedia_url", "https://en.wikipedia.org/wiki/" + replace_all(name, " ", "_")}};
}

/// Null where the text has no word for it.
Json name_entity(const Document& document, Json drawn) {
    std::optional<Range> range = find_mention(document, drawn);
    if (!range) {
        drawn["type"] = "OTHER";
        range = find_mention(document, drawn);
    }
    if (!range) return {};
    const std::string type = text_in(drawn.at("type"));
    const std::string name = document.text(*range);
    Json mention{{"text", document.span(*range)}, {"type", is_capitalised(name) ? "PROPER" : "COMMON"}};
    if (is_numeric(type)) mention["type"] = "TYPE_UNKNOWN";
    Json entity{{"name", name},
                {"type", drawn.at("type")},
                {"metadata", metadata_of(type, name, plain(drawn.at("known")) == true)},
                {"salience", is_numeric(type) ? Json(0.0) : drawn.at("salience")}};
    if (drawn.contains("sentiment")) entity["sentiment"] = mention["sentiment"] = drawn.at("sentiment");
    entity["mentions"].push_back(std::move(mention));
    return entity;
}

Json token_at(const Document& document, std::size_t at, std::size_t root, const Json& grammar) {
    const TokenKind kind = document.tokens()[at].kind;
    const std::string text = document.text({at, at + 1});
    Json part_of_speech = grammar.at("partOfSpeech");
    if (kind != TokenKind::word) part_of_speech = {{"tag", kind == TokenKind::number ? "NUM" : "PUNCT"}};
    Json label = kind == TokenKind::punctuation ? Json("P") : grammar.at("label");
    if (at == root) label = "ROOT";
    const bool is_proper = plain(member(part_of_speech, "proper")) == "PROPER";
    return {{"text", document.span({at, at + 1})},
            {"partOfSpeech", std::move(part_of_speech)},
            {"dependencyEdge", {{"headTokenIndex", root}, {"label", std::move(label)}}},
            {"lemma", is_proper ? text : ascii_lower(text)}};
}

/// It keeps its origin, so that a clause on it is still seen to depend on the answer.
Json zeroed(const Json& score) {
    Json zero = with_value(score, 0.0);
    if (zero.is_object()) zero["adjusted"] = true;
    return zero;
}

}  // namespace

void reconcile_sentiment(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    const double size = std::abs(number_in(node.at("score")));
    const double magnitude = number_in(node.at("magnitude"));
    if (size <= magnitude) return;
    if (magnitude == 0) {
        node["score"] = zeroed(node.at("score"));
    } else {
        node["magnitude"] = size;
    }
}

void add_sentences(Json& node, const Json& /*step*/, const Asked& asked) {
    const Document document(asked);
    const Json whole = member(node, "documentSentiment");
    const Json scores = plain(member(node, "sentences"));
    Json sentences = Json::array();
    for (const Range range : document.sentences()) {
        Json sentence{{"text", document.span(range)}};
        if (!whole.is_null()) {
            const Json& score = scores.at(sentences.size() % scores.size()).at("score");
            const double size = std::abs(number_in(score));
            const bool is_like_whole = document.sentences().size() == 1 || number_in(whole.at("magnitude")) == 0;
            sentence["sentiment"] = is_like_whole ? whole : Json{{"magnitude", size}, {"score", score}};
        }
        sentences.push_back(std::move(sentence));
    }
    if (sentences.empty() && !whole.is_null())
        node["documentSentiment"] = {{"magnitude", 0.0}, {"score", zeroed(whole.at("score"))}};
    node["sentences"] = std::move(sentences);
}

void name_entities(Json& node, const Json& /*step*/, const Asked& asked) {
    const Document document(asked);
    Json entities = Json::array();
    for (const Json& drawn : plain(node)) {
        if (Json entity = name_entity(document, drawn); !entity.is_null()) entities.push_back(std::move(entity));
    }
    node = entities.size() == plain(node).size() ? with_value(node, entities) : entities;
}

void add_tokens(Json& node, const Json& /*step*/, const Asked& asked) {
    const Document document(asked);
    const Json& grammar = plain(node.at("tokens"));
    Json tokens = Json::array();
    for (const Range sentence : document.sentences()) {
        std::size_t root = sentence.first + (count_in(node.at("root")) % (sentence.end - sentence.first));
        while (root > sentence.first && document.tokens()[root].kind == TokenKind::punctuation) --root;
        for (std::size_t at = sentence.first; at < sentence.end; ++at)
            tokens.push_back(token_at(document, at, root, grammar.at(at % grammar.size())));
    }
    node["tokens"] = std::move(tokens);
    node.erase("root");
}

void require_tokens(Json& node, const Json& step, const Asked& asked) {
    if (Document(asked).tokens().size() >= step.at("count").get<std::size_t>()) return;
    if (!asked.is_one_of_several) throw InvalidArgument(text_member(step, "message"));
    node = Json::object();
}

void add_language(Json& node, const Json& /*step*/, const Asked& asked) {
    if (const Json& stated = asked.at("/document/language"); !stated.is_null()) node["language"] = stated;
}

}  // namespace mlassay
