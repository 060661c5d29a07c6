#include "net/web_client.h"

#include "loopback.h"

namespace mlassay {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

class Web : public testing::Test {
protected:
    WebClient client() { return {folder / "cache", timing, &cancellation}; }

    static std::string get(WebClient& web, const std::string& address = "https://files.invalid/a") {
        return web.get(address, {"A site", "CC0"}, [](std::string_view /*body*/) {});
    }

    TemporaryFolder folder;
    double seconds = 0;
    Timing timing = simulated(seconds);
    Cancellation cancellation;
    Variable no_contact{"MLASSAY_CONTACT", ""};
};

TEST_F(Web, ADownloadIsKeptWithItsCreditAndFetchedAgainOnceDamaged) {
    const Loopback server([](const std::string& path) { return Served{path}; });
    WebClient first = client();
    WebClient second = client();
    EXPECT_EQ(get(first), "/a");
    EXPECT_EQ(get(second), "/a");
    EXPECT_THAT(server.requests(), SizeIs(1));
    const std::vector<fs::directory_entry> files = list_folder(folder / "cache/downloads-1");
    ASSERT_THAT(files, SizeIs(2));
    EXPECT_THAT(read_file(files[1]).value(), AllOf(HasSubstr("A site"), HasSubstr("CC0")));
    write_file(files[0], "/");
    EXPECT_EQ(get(second), "/a");
}

TEST_F(Web, ACacheThatCannotBeWrittenLosesNoDownload) {
    const Loopback server([](const std::string& path) { return Served{path}; });
    write_file(folder / "cache", "a file");
    WebClient web = client();
    EXPECT_EQ(get(web), "/a");
    EXPECT_THAT(web.cache_failure(), HasSubstr("cache"));
}

TEST_F(Web, WikimediasSitesShareARateThatAContactRaises) {
    const Loopback server([](const std::string& /*path*/) { return Served{"x"}; });
    WebClient web = client();
    for (int i = 0; i < 10; ++i) get(web, fmt::format("https://en.wikipedia.org/{}", i));
    EXPECT_EQ(seconds, 0);
    get(web, "https://commons.wikimedia.org/more");
    EXPECT_NEAR(seconds, 61, 1);

    const Variable contact("MLASSAY_CONTACT", "ada@example.org\r\n");
    WebClient known = client();
    for (int i = 20; i < 40; ++i) get(known, fmt::format("https://en.wikipedia.org/{}", i));
    EXPECT_NEAR(seconds, 61, 1);
    EXPECT_THAT(server.requests("User-Agent: mlassay (ada@example.org)"), SizeIs(20));
}

TEST_F(Web, AShortPauseIsKeptAndALongOneEndsTheAsking) {
    int asked = 0;
    const Loopback server([&](const std::string& path) -> Served {
        if (path == "/b") return {"", 429, "Retry-After: 7200\r\n"};
        return ++asked == 1 ? Served{"", 429, "Retry-After: 42\r\n"} : Served{"fine"};
    });
    WebClient web = client();
    EXPECT_EQ(get(web), "fine");
    EXPECT_THAT([&] { get(web, "https://files.invalid/b"); }, ThrowsMessage<Error>(HasSubstr("fewer requests")));
    EXPECT_THROW(get(web, "https://files.invalid/c"), Error);
    EXPECT_EQ(get(web), "fine");
    EXPECT_THAT(server.requests(), SizeIs(3));
    EXPECT_EQ(seconds, 42);
}

TEST_F(Web, BrokenBodiesAreNeitherGivenNorKept) {
    const Loopback server([](const std::string& path) -> Served {
        if (path == "/cut") return {.body = "half", .missing = 4};
        if (path == "/big") return {fmt::format("{:20000001}", "")};
        return {"<html>", path == "/gone" ? 404 : 200};
    });
    WebClient web = client();
    EXPECT_THROW(get(web, "https://files.invalid/cut"), Error);
    EXPECT_THAT([&] { get(web, "https://files.invalid/big"); }, ThrowsMessage<Error>(HasSubstr("20 MB")));
    EXPECT_THAT([&] { get(web, "https://files.invalid/gone"); }, ThrowsMessage<Error>(HasSubstr("404")));
    EXPECT_THAT([&] { web.get_json("https://files.invalid/page", {}, {"results"}); },
                ThrowsMessage<Error>(HasSubstr("not the JSON")));
    EXPECT_THAT(server.requests("/cut"), SizeIs(3));
    EXPECT_THAT(server.requests(), SizeIs(6));
    EXPECT_THAT(list_folder(folder / "cache/downloads-1"), IsEmpty());
}

TEST_F(Web, ARefusalByWikimediaNamesTheContact) {
    const Loopback server([](const std::string& /*path*/) { return Served{"", 403}; });
    WebClient web = client();
    EXPECT_THAT([&] { get(web, "https://upload.wikimedia.org/a"); },
                ThrowsMessage<Error>(HasSubstr("MLASSAY_CONTACT")));
}

TEST_F(Web, ASlowBodyTimesOut) {
    const Loopback server(
        [](const std::string& /*path*/) { return Served{.body = "x", .missing = 9, .stalls = true}; });
    timing.longest_request = 0.05;
    WebClient web = client();
    EXPECT_THAT([&] { get(web); }, ThrowsMessage<Error>(HasSubstr("Timeout")));
}

TEST_F(Web, CancellationEndsATransfer) {
    const Loopback server([&](const std::string& /*path*/) {
        cancellation.request();
        return Served{.body = "x", .missing = 9, .stalls = true};
    });
    WebClient web = client();
    EXPECT_THROW(get(web), Cancelled);
    EXPECT_THROW(get(web), Cancelled);
    EXPECT_THAT(server.requests(), ElementsAre(HasSubstr("GET /a ")));
}

}  // namespace
}  // namespace mlassay
