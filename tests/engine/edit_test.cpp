// Reading source, editing it, and showing the edits as a diff.

#include <gmock/gmock.h>

#include "base/error.h"
#include "source/logical_lines.h"
#include "source/source.h"

namespace mlassay {
namespace {

using testing::ElementsAre;

Edit replacing(int line, const std::string& old, const std::string& text) { return {{"m.py", line}, text, old}; }
Edit inserting(int line, const std::string& text) { return {{"m.py", line}, text, std::nullopt}; }

TEST(Edits, LeaveEveryOtherByteAndShowAsADiff) {
    struct Row {
        std::string before;
        std::vector<Edit> edits;
        std::string after;
        std::string hunks;
    };
    const std::string mark = "\xEF\xBB\xBF";
    const std::string unended = "\n\\ No newline at end of file\n";
    const std::vector<Row> rows{
        {"a\nb\nc\nd\n", {replacing(3, "c", "x")}, "a\nb\nx\nd\n", "@@ -2,3 +2,3 @@\n b\n-c\n+x\n d\n"},
        {"a\r\nb\n", {replacing(1, "a", "x")}, "x\r\nb\n", "@@ -1,2 +1,2 @@\n-a\r\n+x\r\n b\n"},
        {"a", {replacing(1, "a", "x")}, "x", "@@ -1,1 +1,1 @@\n-a" + unended + "+x" + unended},
        {"a\r\nb", {inserting(2, "x")}, "a\r\nx\r\nb", "@@ -1,2 +1,3 @@\n a\r\n+x\r\n b" + unended},
        {"a\r\n", {inserting(2, "x")}, "a\r\nx\r\n", "@@ -1,1 +1,2 @@\n a\r\n+x\r\n"},
        {"a", {inserting(2, "x")}, "a\nx", "@@ -1,1 +1,2 @@\n-a" + unended + "+a\n+x" + unended},
        {mark + "a\n", {inserting(1, "x")}, mark + "x\na\n", "@@ -1,1 +1,2 @@\n-" + mark + "a\n+" + mark + "x\n+a\n"},
        {"a\nb\n", {replacing(1, "a", "x"), replacing(2, "b", "y")}, "x\ny\n", "@@ -1,2 +1,2 @@\n-a\n+x\n-b\n+y\n"},
        {"a\nb\nc\nd\n",
         {inserting(1, "x"), inserting(1, "y"), replacing(4, "d", "z")},
         "x\ny\na\nb\nc\nz\n",
         "@@ -1,1 +1,3 @@\n+x\n+y\n a\n@@ -3,2 +5,2 @@\n c\n-d\n+z\n"},
    };
    for (const Row& row : rows) {
        const Source source(row.before);
        EXPECT_EQ(source.edited(row.edits).bytes(), row.after);
        EXPECT_EQ(source.diff(row.edits), "--- a/m.py\n+++ b/m.py\n" + row.hunks);
    }
    EXPECT_THROW((void)Source("a\n").edited({replacing(2, "b", "x")}), Error);
}

TEST(Edits, AreSpelledInTheEncodingOfTheirFile) {
    const Source source("# coding: latin-1\nx = '\xE9'\n");
    ASSERT_EQ(source.line(2), "x = 'é'");
    EXPECT_EQ(source.edited({replacing(2, "x = 'é'", "y = 'é'")}).bytes(), "# coding: latin-1\ny = '\xE9'\n");
    EXPECT_FALSE(source.can_spell(replacing(2, "x = 'é'", "x = '門'")));
}

TEST(Edits, ComeBackFromJson) {
    const std::vector<Edit> edits{inserting(1, "x"), replacing(4, "d", "z")};
    EXPECT_EQ(read_fix({{"edits", edits_as_json(edits)}}).edits, edits);
    EXPECT_TRUE(read_fix(nullptr).empty());
}

TEST(Edits, AreFoundInTheDiffThatTheFirstReleaseStored) {
    const std::string diff = "--- a/m.py\n+++ b/m.py\n@@ -4,3 +4,3 @@\n a\r\n-- b\r\n+++c\r\n d\n";
    EXPECT_THAT(read_fix({{"diff", diff}}).edits, ElementsAre(replacing(5, "- b", "++c")));
    EXPECT_TRUE(read_fix({{"diff", "no diff"}}).empty());
}

TEST(LogicalLines, EndWhereTheirBracketsDo) {
    const std::vector<LogicalLine> lines = logical_lines_of(Source("if a:\n  # (\n  b = f(')',\n1)  # (\n  c\n"));
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(std::tie(lines[1].first, lines[1].last, lines[1].indentation), std::make_tuple(3, 4, "  "));
    EXPECT_EQ(lines[1].comments.size(), 2);
    EXPECT_TRUE(lines[2].has_word("c"));
}

}  // namespace
}  // namespace mlassay
