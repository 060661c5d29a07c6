#include <fmt/ranges.h>

#include "base/text.h"
#include "report/html_parts.h"
#include "report/markup.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostWords = 6;
constexpr std::size_t kLongestAnswer = 3000;
constexpr std::size_t kLongestText = 400;

/// What a person would read off an answer: its labels or words, each with its score.
void collect_gist(const Json& node, std::vector<std::string>& words) {
    std::string word;
    for (const char* key : {"description", "name", "Name", "label", "transcript", "DetectedText", "Sentiment"}) {
        if (word.empty() && member(node, key).is_string()) word = abbreviate(text_member(node, key), 60);
    }
    for (const char* key : {"score", "confidence", "Confidence"}) {
        if (member(node, key).is_number())
            word = fmt::format("{} {:.2f}", word.empty() ? key : word, node.at(key).get<double>());
    }
    if (!word.empty()) {
        if (!has(words, word)) words.push_back(std::move(word));
        return;
    }
    if (!node.is_structured()) return;
    for (const auto& [key, inner] : node.items()) {
        if (key.ends_with("Likelihood") && (inner == "LIKELY" || inner == "VERY_LIKELY"))
            words.push_back(replace_all(key, "Likelihood", ""));
        if (key != "sentences") collect_gist(inner, words);
    }
}

/// A report that is merged may come from anywhere, so a preview is shown only if it is what it should be.
bool is_preview_of(const std::string& preview, std::string_view start) {
    return preview.starts_with(start) && contains(preview, ";base64,");
}

std::string tile(const TriedInput& input) {
    std::string exhibit;
    if (is_preview_of(input.preview, "data:image/")) {
        exhibit = fmt::format(R"(<img src="{}" alt="{}">)", escaped(input.preview), escaped(input.name));
    } else {
        if (is_preview_of(input.preview, "data:audio/"))
            exhibit = fmt::format(R"(<audio controls preload="none" src="{}"></audio>)", escaped(input.preview));
        if (!input.text.empty())
            exhibit += fmt::format("<blockquote>{}</blockquote>", escaped(abbreviate(input.text, kLongestText)));
        if (exhibit.empty()) exhibit = R"(<p class="aside">No preview</p>)";
    }
    std::vector<std::string> words;
    collect_gist(input.answer, words);
    if (words.size() > kMostWords) words.resize(kMostWords);
    if (words.empty()) words.emplace_back(input.answer.empty() ? "nothing found" : "the answer");
    for (std::string& word : words) word = escaped(word);
    // The user's own folder needs no credit.
    std::string credit = input.source.starts_with('/') ? "" : input.source;
    if (!input.licence.empty()) credit += (credit.empty() ? "" : ", ") + input.licence;
    return fmt::format(
        "<figure class=\"tile\">{}<figcaption><details><summary><span "
        "class=\"word\">{}</span></summary><pre>{}</pre></details>"
        "<small>{}{}<br>{}</small></figcaption></figure>\n",
        exhibit, fmt::join(words, R"(</span> <span class="word">)"),
        escaped(abbreviate(to_text(input.answer, 1), kLongestAnswer)),
        input.label.empty() ? "" : "<b>" + escaped(input.label) + "</b> ", escaped(input.name), escaped(credit));
}

template <typename Belongs>
std::string gallery(const ClauseAccuracy& clause, std::string_view tone, std::string_view heading, Belongs belongs) {
    std::string tiles;
    std::size_t count = 0;
    for (const TriedInput& input : clause.inputs) {
        if (!belongs(input)) continue;
        tiles += tile(input);
        ++count;
    }
    if (count == 0) return "";
    return fmt::format(
        R"(<details class="gallery {}"{}><summary>{} <span class="tag">{}</span></summary><div class="tiles">{}</div></details>)",
        tone, tone == "wrong" ? " open" : "", heading, count, tiles);
}

std::string galleries(const ClauseAccuracy& clause) {
    using Input = const TriedInput&;
    if (clause.recall) {
        return gallery(clause, "wrong", "Missed", [](Input one) { return one.was_meant && !one.was_taken; }) +
               gallery(clause, "wrong", "Taken by mistake", [](Input one) { return !one.was_meant && one.was_taken; }) +
               gallery(clause, "right", "Rightly taken", [](Input one) { return one.was_meant && one.was_taken; }) +
               gallery(clause, "right", "Rightly left alone",
                       [](Input one) { return !one.was_meant && !one.was_taken; });
    }
    if (clause.thresholds.empty()) {
        return gallery(clause, "other", "The condition held", [](Input one) { return one.was_taken; }) +
               gallery(clause, "other", "It did not hold", [](Input one) { return !one.was_taken; });
    }
    const auto is_right = [&](Input one) { return (one.label == "positive") == (one.was_taken == clause.holds_above); };
    return gallery(clause, "wrong", "On the wrong side of the threshold",
                   [&](Input one) { return one.was_meant && !is_right(one); }) +
           gallery(clause, "right", "On the right side", [&](Input one) { return one.was_meant && is_right(one); }) +
           gallery(clause, "other", "Neutral", [](Input one) { return !one.was_meant; });
}

std::string figures_of(const ClauseAccuracy& clause) {
    if (!clause.not_measured.empty()) return "not measured";
    std::string text = count_of(clause.inputs.size(), "input");
    if (clause.left_out > 0) text += fmt::format(", {} left out", clause.left_out);
    if (clause.precision) text += " &middot; precision " + percent(*clause.precision);
    if (!clause.recall) return text;
    return fmt::format("{} &middot; recall <b>{}</b> ({} to {}){}", text, percent(*clause.recall),
                       percent(clause.interval.first), percent(clause.interval.second), meter(*clause.recall, "good"));
}

std::string source_at(const Results& results, const Place& place) {
    const auto file = results.files.find(place.file);
    if (file == results.files.end() || !file->second.text) return "";
    const std::vector<std::string> lines = split(*file->second.text, '\n');
    const auto at = static_cast<std::size_t>(place.line - 1);
    if (at >= lines.size()) return "";
    return fmt::format(R"(<pre class="excerpt">{}</pre>)", coloured_lines(std::string(trim(lines[at])))[0]);
}

}  // namespace

std::string clause_section(const Results& results, const ClauseAccuracy& clause) {
    const std::string obstacle =
        clause.not_measured.empty() ? "" : fmt::format(R"(<p class="aside">{}</p>)", escaped(clause.not_measured));
    return fmt::format(
        "<article class=\"card clause\"><header><h3>{}</h3><span class=\"figures\">{}</span></header>"
        "<p class=\"where\">{} &middot; {}</p>{}{}{}{}</article>\n",
        escaped(abbreviate(fmt::format("{}", fmt::join(clause.subjects, ", ")), 100)), figures_of(clause),
        place_link(results, clause.place), escaped(clause.call), source_at(results, clause.place), obstacle,
        score_plot(clause, results.findings), galleries(clause));
}

}  // namespace mlassay
