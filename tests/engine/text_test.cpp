// The text helpers, and the small readers built on them: axis strings, ignore files and vocabularies.

#include "base/text.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "base/error.h"
#include "base/random.h"
#include "model/axes.h"
#include "scan/gitignore.h"
#include "services/catalogue/vocabulary_file.h"
#include "worker/scratch.h"

namespace mlassay {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(Text, SplitsAndTrims) {
    EXPECT_THAT(split("a,,b,", ','), ElementsAre("a", "", "b", ""));
    EXPECT_THAT(split("", ','), ElementsAre(""));
    EXPECT_THAT(split_words(" a\tbc \n d "), ElementsAre("a", "bc", "d"));
    EXPECT_THAT(split_words("  "), IsEmpty());
    EXPECT_EQ(trim("\r\n a b\t"), "a b");
    EXPECT_EQ(replace_all("aXa", "a", "aa"), "aaXaa");
    EXPECT_EQ(replace_all("abc", "", "x"), "abc");
    EXPECT_EQ(ascii_lower("@AZ[É"), "@az[É");
    EXPECT_EQ(ascii_upper("`az{é"), "`AZ{é");
}

TEST(Text, TakesDottedNamesApart) {
    EXPECT_EQ(first_part("a.b.c"), "a");
    EXPECT_EQ(after_first_part("a.b.c"), "b.c");
    EXPECT_EQ(before_last_part("a.b.c"), "a.b");
    EXPECT_EQ(last_part("a.b.c"), "c");
    EXPECT_EQ(first_part("a") + after_first_part("a") + before_last_part("a") + last_part("a"), "aa");
    EXPECT_TRUE(is_within("torch.nn", "torch"));
    EXPECT_TRUE(is_within("torch", "torch"));
    EXPECT_FALSE(is_within("torchvision", "torch"));
}

TEST(Text, Utf8SurvivesTheRoundTrip) {
    const std::u32string edges{0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
    EXPECT_EQ(decode_utf8(encode_utf8(edges)), edges);
    EXPECT_EQ(encode_utf8(U"aé日😀"), "aé日😀");
}

TEST(Text, BytesThatAreNotUtf8AreReadAsLatin1) {
    // The last three are an overlong escape, a surrogate, and a number beyond Unicode.
    for (const std::string_view bytes : {"caf\xE9", "\xE6\x97", "\x80", "\xC0\x9B", "\xED\xA0\x80", "\xF7\xBF\xBF\xBF"})
        EXPECT_EQ(decode_utf8(bytes).size(), bytes.size()) << testing::PrintToString(std::string(bytes));
}

TEST(Text, AbbreviatesByCharacters) {
    EXPECT_EQ(abbreviate("日本語日本", 5), "日本語日本");
    EXPECT_EQ(abbreviate("日本語日本語", 5), "日本...");
}

TEST(Text, PrintableLeavesNoControlCharacter) {
    EXPECT_EQ(printable("a\tb\n\x1b[0m é"), "a b \uFFFD[0m é");
    Random random(3);
    for (int round = 0; round < 2000; ++round) {
        std::string bytes;
        while (bytes.size() < 12) bytes += static_cast<char>(random.below(256));
        const std::u32string letters = decode_utf8(printable(bytes));
        ASSERT_EQ(letters.size(), decode_utf8(bytes).size());
        for (const char32_t letter : letters) ASSERT_TRUE(letter >= 0xA0 || (letter >= ' ' && letter < 0x7F));
    }
}

TEST(Text, CountsAndSuggests) {
    EXPECT_EQ(count_of(0, "case"), "0 cases");
    EXPECT_EQ(count_of(1, "branch", "branches"), "1 branch");
    EXPECT_EQ(count_of(2, "branch", "branches"), "2 branches");
    EXPECT_EQ(nearest("csaes", {"case-time", "cases", "seed"}), "cases");
    EXPECT_EQ(nearest("colour", {"case-time", "cases", "seed"}), "");
}

std::int64_t size_of(std::string_view expression) {
    return evaluate_axis(expression, [](const std::string& name) { return name == "h" ? 7 : 2; });
}

TEST(Axes, ReadsJaxtypingsNotation) {
    std::vector<std::string> read;
    for (const AxisTerm& term : parse_axes(" *batch 3  h*2+w ... _ #c rows=4 *_ höhe ")) {
        read.push_back((term.variadic ? "many " : "") + term.expression);
        for (const std::string& name : term.names) read.back() += "|" + name;
    }
    EXPECT_THAT(read, ElementsAre("many batch|batch", "3", "h*2+w|h|w", "many ", "", "c|c", "4", "many ", "höhe|höhe"));
    EXPECT_THAT(parse_axes(""), IsEmpty());
}

TEST(Axes, RefusesWhatIsNoAxis) {
    for (const std::string& text : {"a,b"s, "h+"s, "(h"s, "h)"s, "3x"s, "h/2"s, "h**2"s, "*3"s, "*h+1"s, "-1"s, "1.5"s,
                                    "99999999999999999999"s, std::string(100'000, '(')}) {
        EXPECT_THROW(parse_axes(text), Error) << abbreviate(text, 30);
    }
}

TEST(Axes, CalculatesAsPythonDoes) {
    EXPECT_EQ(size_of("h+w*3"), 13);
    EXPECT_EQ(size_of("(h+w)*3"), 27);
    EXPECT_EQ(size_of("h-w-1"), 4);
    EXPECT_EQ(size_of("h//w*w"), 6);
    EXPECT_EQ(size_of("w-h"), -5);
    EXPECT_THROW(size_of("h//(w-2)"), Error);
    EXPECT_THROW(size_of("h*9223372036854775807"), Error);
    EXPECT_EQ(parse_axes("h//(w-1)").size(), 1U);
}

/// As a walk through the folders does, which enters none that is ignored.
bool is_left_out(const IgnoreRules& rules, const std::string& file) {
    for (std::size_t end = file.find('/'); end != std::string::npos; end = file.find('/', end + 1)) {
        if (rules.ignores(file.substr(0, end), true)) return true;
    }
    return rules.ignores(file, false);
}

TEST(Gitignore, AgreesWithGit) {
    const std::vector<std::string> files{
        "a.py",       "b.py",         "ab.py",          "#a.py",         "!a.py",        "a b.py",    "[a].py",
        "A.py",       "1.py",         "build/a.py",     "build/keep.py", "build/x/a.py", "src/a.py",  "src/build/a.py",
        "src/x/a.py", "src/x/y/a.py", "src/.hidden.py", "srcs/a.py",     "lib/build",    "end /a.py", "lib/src/a.py"};
    const Scratch scratch;
    std::string listing;
    for (const std::string& file : files) {
        write_file(scratch.path() / file, "");
        listing += file + "\n";
    }
    write_file(scratch.path() / "listing", listing);
    const auto git = [&](const std::string& words) {
        const std::string command = fmt::format(
            "cd '{}' && env -u GIT_DIR -u GIT_WORK_TREE git -c core.excludesFile= {}", scratch.path().string(), words);
        return std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    };
    ASSERT_EQ(git("init -q --template="), 0);

    for (const std::string folder : {"", "src"}) {
        for (const std::string text : {"a.py",
                                       "/a.py",
                                       "*.py",
                                       "?.py",
                                       "[ab].py",
                                       "[!a].py",
                                       "[^a].py",
                                       "[[:digit:]].py",
                                       "\\[a].py",
                                       "[a.py",
                                       "build",
                                       "build/",
                                       "/build",
                                       "build/*",
                                       "build/**",
                                       "**/build",
                                       "**/x/a.py",
                                       "src/a.py",
                                       "src/*.py",
                                       "src/**/a.py",
                                       "src/**/",
                                       "*/a.py",
                                       "x/",
                                       "/x/y",
                                       "a**.py",
                                       "src/***/a.py",
                                       "*",
                                       "**",
                                       "/",
                                       "!",
                                       "#a.py",
                                       "\\#a.py",
                                       "\\!a.py",
                                       "a.py  ",
                                       " a.py",
                                       "a b.py",
                                       "end\\ ",
                                       "a.py\\",
                                       "a.py\r\nb.py\r",
                                       "\uFEFFa.py",
                                       "*.py\n!a.py",
                                       "!a.py\n*.py",
                                       "build/\n!build/keep.py",
                                       "build/*\n!build/keep.py",
                                       "*\n!*/\n!a.py",
                                       "/*\n!/src"}) {
            const fs::path file = scratch.path() / folder / ".gitignore";
            write_file(file, text + "\n");
            git("check-ignore --stdin < listing > ignored");
            IgnoreRules rules;
            rules.add(folder, read_lines(file));
            std::vector<std::string> ours;
            std::ranges::copy_if(files, std::back_inserter(ours),
                                 [&](const std::string& path) { return is_left_out(rules, path); });
            EXPECT_EQ(ours, read_lines(scratch.path() / "ignored")) << "`" << text << "` in /" << folder;
            fs::remove(file);
        }
    }
}

TEST(Gitignore, AnInnerFileOverridesAnOuterOne) {
    IgnoreRules rules;
    rules.add("", {"*.py"});
    rules.add("src", {"!a.py"});
    EXPECT_FALSE(rules.ignores("src/deep/a.py", false));
    EXPECT_TRUE(rules.ignores("src/b.py", false));
    EXPECT_TRUE(rules.ignores("a.py", false));
}

std::vector<std::string> labels_in(const std::string& content) {
    const Scratch scratch;
    write_file(scratch.path() / "labels.csv", content);
    std::vector<std::string> labels;
    for (const Vocabulary::Entry& entry : read_vocabulary(scratch.path() / "labels.csv"))
        labels.push_back(entry.id + "=" + entry.word);
    return labels;
}

TEST(VocabularyFile, ReadsRowsAsTheyArePublished) {
    EXPECT_THAT(labels_in("LabelName,DisplayName\r\n/m/1,Dog\r\n\r\n/m/2,Hot dog"),
                ElementsAre("/m/1=Dog", "/m/2=Hot dog"));
    EXPECT_THAT(labels_in("\xEF\xBB\xBF/m/1;Dog, wild;more\n/m/2\t Cat \n"), ElementsAre("/m/1=Dog, wild", "/m/2=Cat"));
    EXPECT_THAT(labels_in(R"("/m/1","Bread, ""rye""")"), ElementsAre(R"(/m/1=Bread, "rye")"));
    EXPECT_THAT(labels_in("/m/1,Caf\xE9\n/m/2,Café\n/m/3,\n"), ElementsAre("/m/1=Café", "/m/2=Café"));
}

TEST(VocabularyFile, RefusesAFileWithoutLabels) {
    for (const std::string& content : {""s, "LabelName,DisplayName\n"s, "<html>a, b</html>"s, "/\0m\0,\0D\0"s})
        EXPECT_THAT([&] { labels_in(content); }, testing::ThrowsMessage<Error>(testing::HasSubstr("labels.csv")));
}

TEST(Vocabulary, MatchesLabelsInTheServicesSpelling) {
    const std::vector<Vocabulary::Entry> entries{{"Hot dog", ""}, {"Dog", ""}, {"Dog", ""}};
    const Vocabulary exact(entries, false);
    EXPECT_EQ(exact.entries().size(), 2U);
    EXPECT_THAT(exact.matching("dog"), ElementsAre("Dog", "Hot dog"));
    EXPECT_THAT(exact.matching("cat"), IsEmpty());
    EXPECT_FALSE(exact.allows("dog"));
    const Vocabulary sample(entries, true);
    EXPECT_THAT(sample.matching("cat"), ElementsAre("Cat"));
    EXPECT_FALSE(sample.allows("cat"));
}

}  // namespace
}  // namespace mlassay
