// The language server's parts that need no editor: framing, messages, addresses, positions, and following lines.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "base/random.h"
#include "base/text.h"
#include "lsp/explanation.h"
#include "lsp/framing.h"
#include "lsp/line_map.h"
#include "lsp/message.h"
#include "lsp/uri.h"

namespace mlassay::lsp {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

std::vector<Framed> read_all(std::string_view bytes, std::size_t chunk = SIZE_MAX) {
    FrameReader reader;
    std::vector<Framed> found;
    for (; !bytes.empty(); bytes.remove_prefix(std::min(chunk, bytes.size()))) {
        reader.feed(bytes.substr(0, chunk));
        while (std::optional<Framed> framed = reader.next()) found.push_back(*framed);
    }
    return found;
}

MATCHER_P(IsBody, body, "") { return arg.fault.empty() && arg.body == body; }
MATCHER_P(IsFault, word, "") { return contains(arg.fault, word); }

TEST(Framing, CountsBytesAndWaitsForTheWholeBody) {
    EXPECT_EQ(with_header("\"é\""), "Content-Length: 4\r\n\r\n\"é\"");
    EXPECT_THAT(read_all(with_header("é\r\n\r\n") + with_header("") + with_header("b") + "Content-Length: 2\r\n\r\nc"),
                ElementsAre(IsBody("é\r\n\r\n"), IsBody(""), IsBody("b")));
}

TEST(Framing, ReadsHeadersAsHttpDoes) {
    for (const std::string header :
         {"content-length:2\r\n\r\n", "Content-Length:  2 \n\n", "\r\n\r\nContent-Length: 2\r\n\r\n",
          "Content-Type: application/vscode-jsonrpc; charset=utf8\r\nContent-Length: 2\r\n\r\n",
          "Content-Length: 2\r\nContent-Type: a/b; charset=UTF-8\r\nOther: 1\r\n\r\n"})
        EXPECT_THAT(read_all(header + "{}"), ElementsAre(IsBody("{}"))) << header;
}

TEST(Framing, GoesOnAfterDamage) {
    const std::string good = with_header("good");
    for (const std::string length : {"", "-1", "2x", "1e3", "67108865", "99999999999999999999999"})
        EXPECT_THAT(read_all(fmt::format("Content-Length: {}\r\n\r\n{{}}{}", length, good)),
                    ElementsAre(IsFault("number"), IsBody("good")));
    EXPECT_THAT(read_all("Other: 2\r\n\r\n{}" + good), ElementsAre(IsFault("no Content-Length"), IsBody("good")));
    EXPECT_THAT(read_all("Content-Length: 2\r\nContent-Type: a/b; charset=latin1\r\n\r\n{}" + good),
                ElementsAre(IsFault("charset"), IsBody("good")));
    EXPECT_THAT(read_all("Content-Length: 2\r\n\r\ntoo long" + good), ElementsAre(IsBody("to"), IsBody("good")));
    EXPECT_THAT(read_all(std::string(1'000'000, 'x') + good, 1000), ElementsAre(IsBody("good")));
}

TEST(Framing, GivesTheSameForAnyChunksOfAnyBytes) {
    const std::vector<std::string> pieces{"Content-Length:",
                                          " ",
                                          "0",
                                          "7",
                                          "12",
                                          "\r\n",
                                          "\r\n\r\n",
                                          "\n",
                                          "\r",
                                          "charset=",
                                          "{",
                                          "}",
                                          "\\ud83d",
                                          "\"",
                                          "\xff",
                                          "\0"s,
                                          std::string(4090, 'x'),
                                          with_header(R"({"jsonrpc":"2.0","id":1,"method":"m"})")};
    Random random(1);
    std::size_t requests = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes;
        for (int i = 0; i < 30; ++i) bytes += pieces[random.below(pieces.size())];
        const std::vector<Framed> whole = read_all(bytes);
        ASSERT_EQ(read_all(bytes, 1 + random.below(300)), whole) << bytes;
        for (const Framed& framed : whole)
            requests += parse_message(framed.body).kind == Message::Kind::request ? 1U : 0U;
    }
    EXPECT_GT(requests, 2000);
}

TEST(Messages, AreToldApart) {
    using enum Message::Kind;
    const std::vector<std::pair<std::string, Message::Kind>> cases{
        {R"({"jsonrpc":"2.0","id":"a","method":"m"})", request},
        {R"({"jsonrpc":"2.0","id":0,"method":"m"})", request},
        {R"({"jsonrpc":"2.0","method":"m"})", notification},
        {R"({"jsonrpc":"2.0","id":1,"result":null})", result},
        {R"({"jsonrpc":"2.0","id":null,"error":{}})", error},
        {R"({"jsonrpc":"2.0","id":[],"method":"m"})", invalid},
        {R"({"jsonrpc":"2.0","id":1,"method":2})", invalid},
        {R"({"id":1,"method":"m"})", invalid},
        {"[]", invalid},
        {"", unparsable},
        {R"({"a":"\)", unparsable},
        {std::string(100'000, '[') + std::string(100'000, ']'), unparsable}};
    for (const auto& [body, kind] : cases) EXPECT_EQ(parse_message(body).kind, kind) << body.substr(0, 50);
    EXPECT_EQ(parse_message(R"({"id":7,"method":2})").id, 7);
}

TEST(Messages, KeepTextsThatAreNotUnicode) {
    const auto text_of = [](const std::string& text) {
        return parse_message(R"({"jsonrpc":"2.0","method":"m","params":")" + text + "\"}").content;
    };
    EXPECT_EQ(text_of(R"(\ud83d \uD83D\uDE00\ude00 \\ud83d)"), "\uFFFD 😀\uFFFD \\ud83d");
    EXPECT_EQ(text_of("caf\xe9"), "café");
    EXPECT_EQ(text_of("\\\"" + std::string(500, '[')), "\"" + std::string(500, '['));
}

TEST(Uris, NameFilesOfThisMachine) {
    EXPECT_EQ(uri_of("/a b/é#1%.py"), "file:///a%20b/%C3%A9%231%25.py");
    for (const std::string uri : {"file:///a%20b/%c3%a9.py", "file:/a b/é.py", "FILE://localhost/x/../a%20b/é.py/"})
        EXPECT_EQ(path_of(uri), fs::path("/a b/é.py")) << uri;
    EXPECT_EQ(path_of("file:///100%/%zz%4"), fs::path("/100%/%zz%4"));
    for (const std::string uri :
         {"", "untitled:Untitled-1", "file:", "file:a.py", "file://other/a.py", "file:///a%00b"})
        EXPECT_EQ(path_of(uri), std::nullopt) << uri;
}

TEST(Positions, CountTheNegotiatedUnits) {
    const SourceText text("x\r\naé中𐐀b\ry\f\u2028z\n");
    ASSERT_EQ(text.line_count(), 4);
    EXPECT_EQ(text.line(2), "y\f\u2028z");
    const auto characters = [&](Encoding encoding) {
        std::vector<std::size_t> found;
        for (std::size_t column = 0; column <= 6; ++column)
            found.push_back(text.position(1, column, encoding).character);
        return found;
    };
    EXPECT_THAT(characters(Encoding::utf8), ElementsAre(0, 1, 3, 6, 10, 11, 11));
    EXPECT_THAT(characters(Encoding::utf16), ElementsAre(0, 1, 2, 3, 5, 6, 6));
    EXPECT_THAT(characters(Encoding::utf32), ElementsAre(0, 1, 2, 3, 4, 5, 5));
}

TEST(Positions, OfAnEditAreClampedAndNeverSplitACharacter) {
    const SourceText text("a𐐀b\r\nc");
    EXPECT_EQ(text.with_edit({{0, 1}, {0, 3}}, "x", Encoding::utf16), SourceText("axb\r\nc"));
    EXPECT_EQ(text.with_edit({{0, 5}, {0, 6}}, "x", Encoding::utf8), SourceText("a𐐀x\r\nc"));
    EXPECT_EQ(text.with_edit({{0, 2}, {0, 2}}, "x", Encoding::utf16), SourceText("ax𐐀b\r\nc"));
    EXPECT_EQ(text.with_edit({{0, 99}, {0, 99}}, "x", Encoding::utf32), SourceText("a𐐀bx\r\nc"));
    EXPECT_EQ(text.with_edit({{9, 0}, {0, 1}}, "", Encoding::utf16), SourceText("a"));
}

/// Lines are given between bars. The result has each line's new number, or a dash.
std::string moves(const std::string& before, const std::string& after) {
    std::string text;
    for (const auto& number :
         map_lines(SourceText(replace_all(before, "|", "\n")), SourceText(replace_all(after, "|", "\n"))))
        text += number ? std::to_string(*number) : "-";
    return text;
}

TEST(LineMaps, FollowLinesAndDropThoseThatChanged) {
    EXPECT_EQ(moves("a|b|c", "x|a|y|b|c|z"), "134");
    EXPECT_EQ(moves("a|b|c", "a| b|c"), "0-2");
    EXPECT_EQ(moves("a|b  |c", "a\r|b\r|c"), "012");
    EXPECT_EQ(moves("a|b|c|d", "b|c|d|a"), "-012");
    EXPECT_EQ(moves("a|b", ""), "--");
    EXPECT_EQ(moves("x = '\xea\xee\xf2'|b", "a|x = 'кот'|b"), "12");
    EXPECT_EQ(moves("x = 'кит'|b", "a|x = 'кот'|b"), "-2");
}

TEST(LineMaps, NeverTakeATwinInAnotherFunction) {
    const std::string both = "def f:| x||def g:| x";
    EXPECT_EQ(moves(both, "def g:| x"), "---01");
    EXPECT_EQ(moves(both, "def f:| x"), "01---");
    EXPECT_EQ(moves(both, "def f:| y||def g:| x"), "0-234");
    EXPECT_EQ(moves("def f:| x", "def e:| x||def f:| x"), "34");
    EXPECT_EQ(moves("def f:| x", "def f:| y||def g:| x"), "0-");
    EXPECT_EQ(moves("def f:| x", "def f(a):| x"), "-1");
}

TEST(LineMaps, AgreeWithTheEditsThatWereMade) {
    Random random(2);
    std::size_t kept = 0;
    for (int round = 0; round < 500; ++round) {
        std::vector<std::string> before;
        std::vector<std::string> after;
        LineMap expected;
        for (int number = 0; number < 40; ++number) {
            if (random.below(5) == 0) after.push_back(fmt::format("new{}", number));
            before.push_back(fmt::format("old{}", number));
            expected.emplace_back();
            if (random.below(5) == 0) continue;
            expected.back() = after.size();
            after.push_back(before.back());
            ++kept;
        }
        const auto text = [](const auto& lines) { return SourceText(fmt::format("{}", fmt::join(lines, "\n"))); };
        ASSERT_EQ(map_lines(text(before), text(after)), expected);
    }
    EXPECT_GT(kept, 0);
}

}  // namespace
}  // namespace mlassay::lsp
