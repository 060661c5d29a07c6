// The engine's parser may give up, but where it does not, it must agree with the interpreter.

#include <gmock/gmock.h>

#include <fstream>

#include "outline_text.h"
#include "worker/interpreter.h"
#include "worker/scratch.h"
#include "worker/spawn.h"

namespace mlassay {
namespace {

class Syntax : public testing::TestWithParam<const char*> {};

TEST_P(Syntax, AgreesWithTheInterpreter) {
    const std::optional<fs::path> python = find_command(GetParam());
    if (!python && environment_variable("CI").empty()) GTEST_SKIP() << GetParam() << " is missing: run ./dev test";
    ASSERT_TRUE(python);
    const Scratch scratch;
    wait_for_exit(spawn({*python, "tests/engine/syntax_corpus.py", "6", "10000"}, {}, scratch.path() / "corpus"));
    std::ifstream corpus(scratch.path() / "corpus");
    std::map<std::string, int> read;
    int refused = 0;
    for (std::string line; std::getline(corpus, line);) {
        ASSERT_TRUE(line.starts_with('{')) << line;
        const Json sample = Json::parse(line);
        const std::string source = sample.at("source");
        const Outline theirs = read_outline("a.py", sample.at("reply"));
        std::vector<int> branches;
        branches.reserve(theirs.branch_places.size());
        for (const auto& [number, place] : theirs.branch_places) branches.push_back(number);
        EXPECT_EQ(Json(branches), sample.at("branches")) << source;
        const std::optional<Outline> ours = outline_source("a.py", source, std::make_shared<NamePool>());
        refused += theirs.unreadable ? 1 : 0;
        EXPECT_TRUE(ours || sample.at("origin") != "seed") << source;
        if (!ours) continue;
        ++read[sample.at("origin")];
        EXPECT_FALSE(theirs.unreadable) << source;
        if (theirs.unreadable) continue;
        EXPECT_THAT(facts_of(*ours), testing::ContainerEq(facts_of(theirs))) << source.substr(0, 300);
    }
    EXPECT_GT(read["library"], 15);
    EXPECT_GT(read["damaged"], 1000);
    EXPECT_GT(refused, 1000);
}

INSTANTIATE_TEST_SUITE_P(Pythons, Syntax, testing::Values(".venv/bin/python", "build/pythons/3.14/bin/python"));

TEST(Parser, GivesUpOnWhatWouldOverflowItsStack) {
    const auto repeated = [](const std::string& part) {
        std::string text;
        for (int i = 0; i < 100'000; ++i) text += part;
        return text;
    };
    for (const char* part : {"(", "-", "not ", "a.", "a+", "a**", "lambda:", "a if a else ", "await "})
        EXPECT_FALSE(outline_source("a.py", repeated(part) + "a\n", std::make_shared<NamePool>())) << part;
    EXPECT_FALSE(outline_source("a.py", "if a: b\n" + repeated("elif a: b\n"), std::make_shared<NamePool>()));
}

TEST(ReceivedTree, ThatIsMalformedMakesTheFileUnreadable) {
    for (const char* tree : {"", "0 0 0 0 1 1 1", "9 0 0 0 1 1 0", "0 0 0 0 -1 1 0"})
        EXPECT_TRUE(read_outline("a.py", {{"tree", tree}, {"words", {"Module"}}}).unreadable) << tree;
}

}  // namespace
}  // namespace mlassay
