#include "services/steps/segments.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {
namespace {

constexpr int kSecondsOfSegment = 2;

Json timed_words(const std::string& text, double start) {
    const std::vector<std::string> all = split_words(text);
    const double length = kSecondsOfSegment / static_cast<double>(all.size());
    Json words = Json::array();
    for (const std::string& word : all) {
        const double from = start + (length * static_cast<double>(words.size()));
        words.push_back({{"word", " " + word}, {"start", from}, {"end", from + length}, {"probability", 0.9}});
    }
    return words;
}

std::string subtitles_of(const Json& segments, bool is_vtt) {
    std::string text = is_vtt ? "WEBVTT\n\n" : "";
    for (const Json& one : segments) {
        if (!is_vtt) text += fmt::format("{}\n", one.at("id").get<int>() + 1);
        text += fmt::format("00:00:{0:02}{2}000 --> 00:00:{1:02}{2}000\n{3}\n\n", one.at("start").get<int>(),
                            one.at("end").get<int>(), is_vtt ? '.' : ',', trim(text_in(one.at("text"))));
    }
    return text;
}

}  // namespace

void time_segments(Json& node, const Json& /*step*/, const Asked& asked) {
    Json& segments = plain(node.at("segments"));
    std::string whole;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        Json& segment = segments[i];
        // Whisper's texts start with a space.
        const std::string text = " " + text_in(segment.at("text"));
        const auto start = static_cast<double>(i * kSecondsOfSegment);
        segment.update({{"text", with_value(segment.at("text"), text)},
                        {"id", i},
                        {"seek", 0},
                        {"start", start},
                        {"end", start + kSecondsOfSegment},
                        {"tokens", {50364, 1012, 50464}},
                        {"temperature", 0.0},
                        {"compression_ratio", 1.2}});
        if (asked.at("/word_timestamps") == true) segment["words"] = timed_words(text, start);
        whole += text;
    }
    node["text"] = segments.size() == 1 ? segments[0].at("text") : Json(whole);  // a lone one can be followed
    if (const Json& language = asked.at("/language"); language.is_string()) node["language"] = language;
}

void format_transcription(Json& node, const Json& /*step*/, const Asked& asked) {
    const Json& wanted = asked.at("/response_format");
    const Json segments = plain(node.at("segments"));
    const std::string text(trim(text_in(node.at("text"))));
    const auto seconds = static_cast<double>(std::max<std::size_t>(segments.size(), 1) * kSecondsOfSegment);
    if (asked.at("/stream") == true) {
        Json events = Json::array();
        if (!text.empty()) events.push_back({{"type", "transcript.text.delta"}, {"delta", text}});
        events.push_back({{"type", "transcript.text.done"}, {"text", text}});
        node = Json{{"server_events", std::move(events)}};
    } else if (wanted == "text" || wanted == "srt" || wanted == "vtt") {
        node = Json{{"plain_text", wanted == "text" ? text + "\n" : subtitles_of(segments, wanted == "vtt")}};
    } else if (wanted == "verbose_json") {
        node.update({{"task", "transcribe"}, {"language", "english"}, {"duration", seconds}, {"text", text}});
        if (!has(asked.at("/timestamp_granularities[]"), "word")) return;
        node["words"] = Json::array();
        for (const Json& segment : segments) {
            for (const Json& word : timed_words(text_in(segment.at("text")), segment.at("start")))
                node["words"].push_back(
                    {{"word", trim(text_member(word, "word"))}, {"start", word.at("start")}, {"end", word.at("end")}});
        }
    } else {
        node = Json{{"text", with_value(node.at("text"), text)}};
    }
}

}  // namespace mlassay
