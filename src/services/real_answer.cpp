#include "services/real_answer.h"

#include "base/sha256.h"
#include "base/text.h"
#include "services/call/drawn.h"
#include "services/chat/chat_reply.h"

namespace mlassay {
namespace {

Json mark_real(const Json& node, std::size_t position, std::size_t& count) {
    if (!node.is_structured()) return {{"$", node}, {"path", {position, count++}}};
    Json marked = node;
    for (Json& inner : marked) inner = mark_real(inner, position, count);
    return marked;
}

/// Takes it out of the request.
std::string take_text(Json& request, const std::string& pointer) {
    const Json given = member_at(request, pointer);
    if (!given.is_string()) return "";
    const Json::json_pointer at(pointer);
    request.at(at.parent_pointer()).erase(at.back());
    return given;
}

}  // namespace

bool runs_locally(const ServiceCall& call) { return member(member(call.settings, "realistic"), "local") == true; }

RealRequest real_request(const Asked& asked) {
    const Json& realistic = member(asked.call.settings, "realistic");
    RealRequest request{member_or(realistic, "call", asked.call.name), "", "", asked.request, runs_locally(asked.call)};
    Json& settings = request.settings;
    if (realistic.contains("picture")) request.sha256 = take_text(settings, realistic.at("picture"));
    if (realistic.contains("text") || asked.call.is_language_model()) {
        request.text = realistic.contains("text") ? take_text(settings, realistic.at("text")) : prompt_of(asked);
        request.sha256 = sha256(request.text);
    }
    for (const char* name : {"image", "audio", "audioContent"}) {
        const Json& input = member(settings, name);
        if (!input.is_null())
            request.sha256 = input.is_string() ? input.get<std::string>() : text_member(input, "content");
        settings.erase(name);
    }
    if (member(settings, "document").contains("content")) {
        request.text = text_member(settings.at("document"), "content");
        request.sha256 = sha256(request.text);
        settings["document"].erase("content");
    }
    settings.erase("features");
    // A checkpoint's own labels may be thousands, and its name stands for them.
    if (request.is_local && member(asked.call.settings, "own_labels") != true) settings.erase("labels");
    if (asked.limit > 0 && !asked.call.feature.empty()) settings["maxResults"] = asked.limit;
    return request;
}

Json mark_real_answer(const Json& answer, std::size_t position) {
    std::size_t count = 0;
    return answer.is_object() ? mark_real(answer, position, count) : Json::object();
}

Json as_given(Json answer, const Asked& asked) {
    if (asked.call.is_language_model() && asks_for_stream(asked)) return as_stream(answer, asked);
    const Json& error = member(answer, "error");
    if (plain(member(error, "code")) == kInvalidArgument && !asked.is_one_of_several)
        throw InvalidArgument(to_text(plain(member(error, "message"))));
    for (Json& list : answer) {
        const bool is_ranked = !asked.call.feature.empty() && !answer.contains("textAnnotations");
        if (is_ranked && list.is_array() && asked.limit > 0 && list.size() > asked.limit)
            list.get_ref<Json::array_t&>().resize(asked.limit);
    }
    const std::string shape = text_member(member(asked.call.settings, "realistic"), "shape");
    if (shape.empty()) return answer;
    const Json results = member_or(answer, "results", Json::array());
    if (shape == "alternatives")
        return results.empty() ? Json::object() : Json{{"alternative", member(results[0], "alternatives")}};
    Json stream = Json::array();
    for (Json result : results) {
        result["isFinal"] = true;
        stream.push_back({{"results", Json::array({std::move(result)})}});
    }
    return stream;
}

}  // namespace mlassay
