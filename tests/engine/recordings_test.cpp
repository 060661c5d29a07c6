#include "services/recordings.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "worker/scratch.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json line(const std::string& said, const Json& more = Json::object()) {
    Json recording{{"call", "listen"}, {"sha256", sha256("sound")}, {"answer", {{"said", said}}}};
    recording.update(more);
    return recording;
}

std::string found(const Recordings& recordings, const std::string& settings) {
    return text_member(recordings.find({"listen", sha256("sound"), "", Json::parse(settings)}).value_or(Json()),
                       "said");
}

TEST(Recordings, OneWithoutARequestMatchesAnyButComesLast) {
    Recordings recordings;
    recordings.add(line("any"));
    recordings.add(line("German", {{"request", {{"language_code", "de"}}}}));
    EXPECT_EQ(found(recordings, R"({"config": {"languageCode": "de", "sampleRateHertz": 8000}})"), "German");
    EXPECT_EQ(found(recordings, R"({"config": {"languageCode": "en"}})"), "any");
    EXPECT_EQ(found(recordings, R"({"config": {"languageCode": "de", "model": "video"}})"), "any");
    EXPECT_FALSE(recordings.find({"look", sha256("sound"), "", Json::object()}));
    EXPECT_FALSE(recordings.find({"listen", sha256("other"), "", Json::object()}));
}

TEST(Recordings, OneThatMlassayWroteNeedsEverySettingToAgree) {
    Recordings recordings;
    recordings.add(line("plain", {{"format", 1}, {"request", {{"languageCode", "en"}, {"rate", 8000}}}}));
    EXPECT_EQ(found(recordings, R"({"rate": 8000, "languageCode": "en"})"), "plain");
    EXPECT_EQ(found(recordings, R"({"rate": 8000, "languageCode": "en", "speechContexts": ["lamp"]})"), "");
}

TEST(Recordings, BrokenLinesAreNamedAndTheRestIsRead) {
    const Scratch scratch;
    const fs::path file = scratch.path() / "r.jsonl";
    const std::string good = to_text(line("yes", {{"sha256", ascii_upper(sha256("sound"))}}));
    write_file(file, "\xEF\xBB\xBF" + good + "\r\n\r\n" + good.substr(0, 30) + "\r\n" +
                         to_text(line("", {{"sha256", "abc"}})) + "\n" + to_text(line("", {{"format", 2}})) + "\n" +
                         to_text(line("", {{"answer", 3}})));
    Recordings recordings;
    std::vector<std::string> skipped;
    recordings.read(file, skipped);
    EXPECT_EQ(found(recordings, "{}"), "yes");
    EXPECT_THAT(skipped, ElementsAre("r.jsonl:3 is left out: it is no JSON object", HasSubstr("64 hexadecimal"),
                                     HasSubstr("a newer mlassay"), HasSubstr("`answer` is no object")));
}

TEST(Recordings, AFileWithoutAGoodLineIsAnError) {
    const Scratch scratch;
    write_file(scratch.path() / "r.jsonl", "[\n]\n");
    std::vector<std::string> skipped;
    EXPECT_THROW(Recordings().read(scratch.path() / "r.jsonl", skipped), Error);
}

}  // namespace
}  // namespace mlassay
