// What the engine reads from a worker, which may be broken or dying: messages, output and stack dumps.

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <thread>

#include "base/clock.h"
#include "base/error.h"
#include "worker/channel.h"
#include "worker/stack_dump.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void send_all(const Descriptor& socket, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0) return;
        bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
}

/// The messages that arrive from a peer that sends these bytes and leaves.
std::vector<Json> messages_in(const std::string& bytes) {
    DescriptorPair ends = make_socket_pair();
    const std::jthread peer([&bytes, socket = std::move(ends.theirs)]() mutable {
        send_all(socket, bytes);
        socket.close();
    });
    Channel channel(std::move(ends.ours));
    std::vector<Json> messages;
    for (const Moment deadline = after_seconds(60); Clock::now() < deadline;) {
        if (std::optional<Json> message = channel.receive()) {
            messages.push_back(std::move(*message));
        } else if (!channel.is_open()) {
            break;
        } else {
            wait_for_input({channel.descriptor()}, 1000);
        }
    }
    return messages;
}

TEST(Channel, WaitsForAWholeLine) {
    DescriptorPair ends = make_socket_pair();
    Channel channel(std::move(ends.ours));
    EXPECT_FALSE(channel.receive().has_value());
    send_all(ends.theirs, R"({"n":)");
    EXPECT_FALSE(channel.receive().has_value());
    send_all(ends.theirs, "1}\n{\"n\":2}\n");
    EXPECT_EQ(channel.receive().value().at("n"), 1);
    EXPECT_EQ(channel.receive().value().at("n"), 2);
    EXPECT_TRUE(channel.is_open());
}

TEST(Channel, CarriesAnyText) {
    DescriptorPair ends = make_socket_pair();
    Channel(std::move(ends.theirs)).send({{"text", "two\nlines \xFF"}});
    EXPECT_EQ(Channel(std::move(ends.ours)).receive().value().at("text"), "two\nlines \uFFFD");
}

TEST(Channel, DropsTheHalfLineOfAPeerThatDied) { EXPECT_EQ(messages_in("{}\n{}\n{\"cut").size(), 2U); }

TEST(Channel, SendingToAPeerThatIsGoneIsNoError) {
    Channel channel(make_socket_pair().ours);
    channel.send({{"op", "run"}});
    EXPECT_FALSE(channel.receive().has_value());
    EXPECT_FALSE(channel.is_open());
}

TEST(Channel, RefusesWhatIsNoMessage) {
    for (const std::string line : {"\n", "noise\n", "[1]\n", "3\n", "{\"a\": NaN}\n", "{\"a\": \"\xFF\"}\n", "{}{}\n"})
        EXPECT_THAT([&] { messages_in(line); }, ThrowsMessage<Error>(HasSubstr("not a message"))) << line;
}

TEST(Channel, LimitsAMessagesSize) {
    const std::string text(2'000'000, 'x');
    EXPECT_EQ(messages_in("{\"text\": \"" + text + "\"}\n").at(0).at("text").get<std::string>().size(), text.size());
    EXPECT_THAT([] { messages_in(std::string(std::size_t{65} << 20U, ' ')); },
                ThrowsMessage<Error>(HasSubstr("64 MB")));
}

TEST(Channel, LimitsDepthButNotWidth) {
    const auto nested = [](std::size_t depth) {
        return "{\"a\": " + std::string(depth, '[') + std::string(depth, ']') + "}\n";
    };
    EXPECT_EQ(messages_in(nested(500)).size(), 1U);
    EXPECT_THAT([&] { messages_in(nested(100'000)); }, ThrowsMessage<Error>(HasSubstr("too deeply")));
    const Json wide{{"a", std::vector<Json>(5000, Json::array())}};
    EXPECT_EQ(messages_in(to_text(wide) + "\n").at(0), wide);
}

TEST(Tail, KeepsOnlyTheEndOfAFlood) {
    DescriptorPair ends = make_pipe();
    Tail tail(std::move(ends.ours));
    const std::string noise(4000, 'x');
    for (int i = 0; i < 2000; ++i) {
        ASSERT_EQ(write(ends.theirs.get(), noise.data(), noise.size()), 4000);
        tail.read();
    }
    ASSERT_EQ(write(ends.theirs.get(), "end", 3), 3);
    const std::string kept = tail.take();
    EXPECT_LE(kept.size(), std::size_t{1} << 20U);
    EXPECT_TRUE(kept.ends_with("xend"));
    EXPECT_EQ(tail.take(), "");
}

std::vector<std::string> frames_in(std::string_view dump) {
    std::vector<std::string> frames;
    for (const Frame& frame : read_stack_dump(dump)) frames.push_back(frame.place.text() + " " + frame.function);
    return frames;
}

constexpr std::string_view kDump = R"(Fatal Python error: Segmentation fault

Stack (most recent call first):
  File "/usr/lib/ctypes/__init__.py", line 519 in string_at
  File "/project/app.py", line 12 in <lambda>
  ...

Extension modules: numpy._core._multiarray_umath (total: 1)
)";

TEST(StackDump, PutsTheDeepestFrameLast) {
    EXPECT_THAT(frames_in(kDump),
                ElementsAre("/project/app.py:12 <lambda>", "/usr/lib/ctypes/__init__.py:519 string_at"));
}

TEST(StackDump, ReadsTheLastOfSeveral) {
    EXPECT_THAT(frames_in(std::string(kDump) + "Stack (most recent call first):\n  File \"b.py\", line 2 in g\n"),
                ElementsAre("b.py:2 g"));
}

TEST(StackDump, PassesOverTheNativeStack) {
    const std::string native = R"(Current thread's C stack trace (most recent call first):
  Binary file "/usr/bin/python3.14", at _Py_DumpStack+0x4a [0x563ff23df397]
)";
    EXPECT_EQ(frames_in(std::string(kDump) + native), frames_in(kDump));
}

TEST(StackDump, ReadsOddNames) {
    EXPECT_THAT(frames_in(R"(  File "/caf\xe9/\u65e5 \U0001f600.py", line 3 in gr\xf6\xdfe)"),
                ElementsAre("/café/日 😀.py:3 größe"));
    EXPECT_THAT(frames_in(R"(  File "/a", line 1 in b\xzz.py", line 4 in f)"),
                ElementsAre(R"(/a", line 1 in b\xzz.py:4 f)"));
    EXPECT_THAT(frames_in(R"(  File "a.py", line ??? in f)"), ElementsAre("a.py f"));
}

TEST(StackDump, OneThatIsCutShortInventsNoPlace) {
    for (std::size_t length = 0; length < kDump.size(); ++length) {
        for (const Frame& frame : read_stack_dump(kDump.substr(0, length)))
            ASSERT_THAT(frame.place.line, testing::AnyOf(12, 519)) << length;
    }
}

}  // namespace
}  // namespace mlassay
