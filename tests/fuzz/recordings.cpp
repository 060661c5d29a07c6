#include "services/recordings.h"

#include "base/error.h"
#include "services/answer_form.h"
#include "services/call/drawn.h"
#include "services/catalogue.h"
#include "targets.h"

namespace mlassay::fuzz {

void recordings(std::string_view bytes) {
    static const Catalogue known({});
    const Json request{{"maxResults", 1}};
    Recordings all;
    std::vector<std::string> skipped;
    try {
        all.read(as_file(bytes), skipped);
    } catch (const Error&) {
        return;
    }
    for (const char* name : {"google.vision.label_detection", "google.speech.streaming_recognize",
                             "speech_recognition.recognize_google"}) {
        const ServiceCall* call = known.call_named(name);
        require(call != nullptr, "the catalogue has the call");
        const Asked asked{*call, request, 1};
        std::optional<Json> answer = all.find({real_request(asked).call, std::string(64, '0'), "", request});
        if (!answer) continue;
        AnswerForm form(true);
        form.learn(*answer);
        if (!form.conform(*answer).empty()) continue;
        try {
            split_origins(as_given(mark_real_answer(*answer, 1), asked));
        } catch (const InvalidArgument&) {  // NOLINT(bugprone-empty-catch): the service's refusal is an answer
        }
    }
}

}  // namespace mlassay::fuzz
