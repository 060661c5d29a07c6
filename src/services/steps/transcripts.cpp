#include "services/steps/transcripts.h"

#include <fmt/format.h>

#include "base/text.h"
#include "services/call/drawn.h"

namespace mlassay {
namespace {

constexpr std::size_t kTenthsPerWord = 3;

std::string duration(std::size_t tenths) { return fmt::format("{}.{}00s", tenths / 10, tenths % 10); }

Json words_of(const Json& alternative, const Json& config, std::size_t start, std::size_t speaker) {
    const bool has_speakers = member_at(config, "/diarizationConfig/enableSpeakerDiarization") == true;
    const bool has_times = has_speakers || config.contains("enableWordTimeOffsets");
    const bool has_confidence = config.contains("enableWordConfidence");
    Json words = Json::array();
    if (!has_times && !has_confidence) return words;
    const Json& transcript = alternative.at("transcript");
    for (const std::string& text : split_words(text_in(transcript))) {
        Json word{{"word", word_of(transcript, words.size(), text)}};
        if (has_times) word.update({{"startTime", duration(start)}, {"endTime", duration(start + kTenthsPerWord)}});
        if (has_confidence) word["confidence"] = alternative.at("confidence");
        if (has_speakers) word.update({{"speakerTag", speaker}, {"speakerLabel", std::to_string(speaker)}});
        words.push_back(std::move(word));
        start += kTenthsPerWord;
    }
    return words;
}

Json response_with(Json result) { return {{"results", Json::array({std::move(result)})}}; }

/// A first guess: the first word, with no confidence yet.
Json interim_result(const Json& result, const Json& stability) {
    const Json& transcript = plain(result.at("alternatives")).at(0).at("transcript");
    const Json guess{{"transcript", word_of(transcript, 0, split_words(text_in(transcript)).at(0))}};
    return {{"alternatives", Json::array({guess})},
            {"stability", stability},
            {"resultEndTime", result.at("resultEndTime")},
            {"languageCode", result.at("languageCode")}};
}

}  // namespace

void time_transcripts(Json& node, const Json& step, const Asked& asked) {
    const Json& config = asked.at(step.at("config"));
    std::size_t tenths = 0;
    std::size_t number = 0;
    for (Json& result : plain(node.at("results"))) {
        Json& alternatives = plain(result.at("alternatives"));
        alternatives[0]["words"] = words_of(alternatives[0], config, tenths, 1 + (number % 2));
        tenths += kTenthsPerWord * split_words(text_in(alternatives[0].at("transcript"))).size();
        // Later results start with a space, so that a program can join them as they are.
        for (Json& alternative : alternatives) {
            if (number > 0) plain(alternative.at("transcript")) = " " + text_in(alternative.at("transcript"));
        }
        // Only the best guess is rated.
        for (std::size_t i = 1; i < alternatives.size(); ++i) alternatives[i].erase("confidence");
        if (member(config, "enableSeparateRecognitionPerChannel") == true)
            result["channelTag"] = 1 + (number % (member(config, "audioChannelCount") > 1 ? 2 : 1));
        result["resultEndTime"] = duration(tenths);
        result["languageCode"] = ascii_lower(member_or<std::string>(config, "languageCode", "en-US"));
        ++number;
    }
}

void stream_transcripts(Json& node, const Json& /*step*/, const Asked& asked) {
    const Json& config = asked.at("/streamingConfig");
    Json responses = Json::array();
    const auto add_event = [&](const char* setting, const char* type) {
        if (config.contains(setting)) responses.push_back({{"speechEventType", type}});
    };
    for (Json& result : plain(node.at("results"))) {
        add_event("enableVoiceActivityEvents", "SPEECH_ACTIVITY_BEGIN");
        if (config.contains("interimResults"))
            responses.push_back(response_with(interim_result(result, node.at("stability"))));
        add_event("enableVoiceActivityEvents", "SPEECH_ACTIVITY_END");
        add_event("singleUtterance", "END_OF_SINGLE_UTTERANCE");
        result["isFinal"] = true;
        responses.push_back(response_with(result));
        if (config.contains("singleUtterance")) break;
    }
    node = std::move(responses);
}

}  // namespace mlassay
