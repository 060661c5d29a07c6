// `answer_fields.json` lists each field and value of the SDKs' answers, which tests/tree/test_answer_fields.py checks.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "base/files.h"
#include "search/draw.h"
#include "services/call/drawn.h"
#include "services/responder.h"

namespace mlassay {
namespace {

/// As `/choices/finish_reason` and `/choices/finish_reason=stop`.
void collect_paths(const Json& node, const std::string& path, std::set<std::string>& paths) {
    paths.insert(path);
    if (node.is_string()) paths.insert(path + "=" + node.get<std::string>());
    if (!node.is_structured()) return;
    for (const auto& [name, inner] : node.items())
        collect_paths(inner, node.is_array() ? path : fmt::format("{}/{}", path, name), paths);
}

std::set<std::string> paths_made_for(const std::string& call, const Json& requests) {
    constexpr int kDraws = 300;
    static const Catalogue catalogue({});
    Drawer drawer({}, 0);
    std::set<std::string> paths;
    for (const Json& request : requests) {
        for (int count = 0; count < kDraws; ++count) {
            Responder responder(catalogue, {{{}}},
                                [&](const Domain& answers) { return drawer.draw(answers, Style::mixed); });
            collect_paths(responder.respond({{"rpc", call}, {"request", request}}).at("answer"), "", paths);
        }
    }
    return paths;
}

TEST(AnswerFields, EachIsMadeOrHasAReasonNotToBe) {
    const Json calls = Json::parse(read_file(fs::path(MLASSAY_TESTS) / "engine/answer_fields.json").value_or(""));
    for (const auto& [call, listed] : calls.items()) {
        const std::set<std::string> made = paths_made_for(call, listed.at("requests"));
        for (const Json& path : listed.at("made"))
            EXPECT_TRUE(made.contains(path)) << "never made: " << call << " " << path;
        for (const Json& paths : listed.at("never")) {
            for (const Json& path : paths)
                EXPECT_FALSE(made.contains(path)) << "made after all: " << call << " " << path;
        }
    }
}

}  // namespace
}  // namespace mlassay
