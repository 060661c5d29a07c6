#include "services/steps/assemble.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/hash.h"
#include "base/percent_encoding.h"
#include "base/text.h"
#include "services/call/drawn.h"
#include "services/chat/chat_reply.h"
#include "services/steps/analysed_text.h"
#include "services/steps/geometry.h"
#include "services/steps/moderation.h"
#include "services/steps/recognised_text.h"
#include "services/steps/request_options.h"
#include "services/steps/scores.h"
#include "services/steps/segments.h"
#include "services/steps/text_spans.h"
#include "services/steps/transcripts.h"
#include "services/steps/vectors.h"

namespace mlassay {
namespace {

/// The best first, and no more than were asked for.
void rank(Json& node, const Json& step, const Asked& asked) {
    auto& items = plain(node).get_ref<Json::array_t&>();
    if (const std::string by = text_member(step, "by"); !by.empty())
        std::ranges::stable_sort(items, std::greater<>(), [&](const Json& item) { return number_in(item.at(by)); });
    const std::size_t limit = asked.limit > 0 ? asked.limit : member_or<std::size_t>(step, "default_limit", 0);
    if (limit == 0) return;
    if (items.size() <= limit) {
        if (node.is_object()) node["most"] = limit;
        return;
    }
    items.resize(limit);
    node = Json(items);
}

/// Adds the Knowledge Graph id of the field `word`.
void identify(Json& node, const Json& step, const Asked& asked) {
    const std::string word = text_in(node.at(text_member(step, "word")));
    const Vocabulary* vocabulary = asked.call.vocabulary.get();
    const std::optional<std::size_t> position = vocabulary != nullptr ? vocabulary->position(word) : std::nullopt;
    const std::string id = position ? vocabulary->entries()[*position].id : "";
    node[member_or<std::string>(step, "id", "mid")] =
        id.empty() ? fmt::format("/m/0{:07x}", hash_text(word) & 0xFFFFFFFU) : id;
}

/// Single spaces between words, and at least one word.
void tidy(Json& node, const Json& step, const Asked& /*asked*/) {
    const std::vector<std::string> words = split_words(text_in(node));
    node = words.empty() ? step.at("blank") : with_value(node, fmt::format("{}", fmt::join(words, " ")));
}

/// Makes a web address that holds the text: as it is, as the host, or in the path.
void url(Json& node, const Json& /*step*/, const Asked& /*asked*/) {
    constexpr std::string_view kHostLetters = "abcdefghijklmnopqrstuvwxyz0123456789-.";
    const std::string drawn = text_in(node);
    const std::string text = percent_encoded(drawn, "/:?=&+");
    const bool has_scheme = text.starts_with("http://") || text.starts_with("https://");
    const std::string rest = has_scheme ? text.substr(text.find("//") + 2) : text;
    const std::string host = rest.substr(0, rest.find('/'));
    const bool is_host = host.find_first_not_of(kHostLetters) == std::string::npos && contains(host, ".") &&
                         !contains("." + host + ".", "..");
    const std::string address = is_host
                                    ? fmt::format("{}{}{}", has_scheme ? "" : "https://", text, host == rest ? "/" : "")
                                    : "https://pages.test/" + text;
    node = text == drawn ? with_value(node, address) : Json(address);
    if (node.is_object() && address != drawn) node["embedded"] = true;
}

/// As many items as the request's list `of` has, and at least one. With `takes_tokens`, a list of numbers is one text.
void one_for_each(Json& node, const Json& step, const Asked& asked) {
    const Json drawn = plain(node);
    if (drawn.empty()) return;
    const Json& given = asked.at(step.at("of"));
    const bool is_one = !given.is_array() || given.empty() || (step.contains("takes_tokens") && given[0].is_number());
    const std::size_t count = is_one ? 1 : given.size();
    node = Json::array();
    for (std::size_t i = 0; i < count; ++i) node.push_back(drawn.at(i % drawn.size()));
}

/// Sets the field `to` to what the request has at `from`.
void copy(Json& node, const Json& step, const Asked& asked) {
    node[step.at("to").get<std::string>()] = asked.at(step.at("from"));
}

/// Puts an object's `field` in its place.
void keep_only(Json& node, const Json& step, const Asked& /*asked*/) {
    node = Json(node.at(text_member(step, "field")));
}

/// Where the request asks for a stream, makes the answer its only event.
void one_event(Json& node, const Json& /*step*/, const Asked& asked) {
    if (asked.at("/stream") == true) node = Json{{"server_events", Json::array({node, "[DONE]"})}};
}

/// Lists the words of the field `text` under `words`, each with the line's other fields.
void split_line(Json& node, const Json& step, const Asked& /*asked*/) {
    const Json line = node;
    const std::vector<std::string> words = split_words(text_in(line.at("text")));
    for (std::size_t i = 0; i < words.size(); ++i)
        node["words"].emplace_back(line)["text"] = word_of(line.at("text"), i, words[i]);
    for (const Json& field : member(step, "only_for_words")) node.erase(field.get<std::string>());
}

const std::map<std::string, AssemblyStep*>& steps() {
    static const std::map<std::string, AssemblyStep*> table{
        {"rank", rank},
        {"identify", identify},
        {"tidy", tidy},
        {"url", url},
        {"one_for_each", one_for_each},
        {"box", order_box},
        {"face", add_face_parts},
        {"recognised_text", lay_out_text},
        {"sentiment", reconcile_sentiment},
        {"sentences", add_sentences},
        {"entities", name_entities},
        {"tokens", add_tokens},
        {"least_tokens", require_tokens},
        {"language", add_language},
        {"transcripts", time_transcripts},
        {"stream", stream_transcripts},
        {"copy", copy},
        {"one_event", one_event},
        {"only", keep_only},
        {"redact", redact_spans},
        {"words", split_line},
        {"reply", write_reply},
        {"classes", rank_classes},
        {"agree", agree_scores},
        {"order", order_pair},
        {"spans", pick_spans},
        {"span_each", span_each},
        {"blank", refuse_blank},
        {"lines_and_words", list_lines_and_words},
        {"add", add_if_asked},
        {"among", keep_those_asked},
        {"times", repeat_as_asked},
        {"if_empty", replace_if_empty},
        {"each_once", name_each_once},
        {"sum_up", sum_up_sentences},
        {"vectors", make_vectors},
        {"moderate", spread_categories},
        {"segments", time_segments},
        {"transcription", format_transcription},
    };
    return table;
}

AssemblyStep* step_named(const std::string& name) {
    const auto found = steps().find(name);
    if (found == steps().end()) throw Error("the catalogue has an unknown step of assembly: {}", name);
    return found->second;
}

/// `*` in the path stands for every item of a list.
void apply_at(Json& node, std::span<const std::string> path, const Json& step, const Asked& asked) {
    if (path.empty()) {
        step_named(step.at("do"))(node, step, asked);
    } else if (path[0] == "*") {
        for (Json& item : plain(node)) apply_at(item, path.subspan(1), step, asked);
    } else if (node.contains(path[0])) {
        apply_at(node.at(path[0]), path.subspan(1), step, asked);
    }
}

}  // namespace

std::vector<std::string> step_names() {
    std::vector<std::string> names;
    for (const auto& [name, step] : steps()) names.push_back(name);
    return names;
}

Json assemble_answer(Json drawn, const Asked& asked) {
    for (const Json& step : member(asked.call.settings, "steps")) {
        std::vector<std::string> path = split(text_member(step, "at"), '/');
        std::erase(path, "");
        apply_at(drawn, path, step, asked);
    }
    return drawn;
}

}  // namespace mlassay
