#include <zlib.h>

#include "loopback.h"
#include "media/sources.h"

namespace mlassay {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

class WebSources : public testing::Test {
protected:
    Sources sources(bool offline = false) {
        return Sources({.cache = folder / "cache",
                        .scratch = folder / "scratch",
                        .offline = offline,
                        .timing = simulated(seconds)});
    }

    TemporaryFolder folder;
    double seconds = 0;
};

/// Serves what the real services once replied.
class RecordedSources : public WebSources {
protected:
    void SetUp() override {
        replies = fs::path(environment_variable("MLASSAY_TEST_DATA")) / "responses";
        if (is_folder(replies)) return;
        ASSERT_EQ(environment_variable("CI"), "") << "the recorded replies are missing: set MLASSAY_TEST_DATA";
        GTEST_SKIP() << "the recorded replies are missing: set MLASSAY_TEST_DATA";
    }

    [[nodiscard]] Served recorded(const std::string& name) const {
        return {read_file(replies / (name + ".json")).value()};
    }

    [[nodiscard]] Served pictures(const std::string& path) const {
        if (path.starts_with("/v1/images/"))
            return recorded(contains(path, "page=1&") ? "openverse/search" : "openverse/search-empty");
        if (!path.starts_with("/w/api.php")) return {small_picture(path).as_jpeg()};
        return contains(path, "gsroffset=2") ? Served{R"({"batchcomplete": true})"}
                                             : recorded("wikimedia-commons/search.abridged");
    }

    fs::path replies;
};

TEST_F(RecordedSources, PicturesComeFromOpenverseAndThenCommonsOnlyOnce) {
    const Loopback server([&](const std::string& path) { return pictures(path); });
    Sources first = sources();
    const std::vector<Sample> found = first.find({Task::labels, "Vehicle", 20});
    ASSERT_THAT(found, SizeIs(4));  // one of Openverse's three may not be changed
    EXPECT_EQ(found[0].name, "https://www.flickr.com/photos/58621196@N05/7546798998");
    EXPECT_EQ(found[0].licence, "CC BY-SA 2.0, by brdonovan");
    EXPECT_EQ(found[2].source, "Wikimedia Commons");
    EXPECT_THAT(found[2].licence, StartsWith("Public domain"));
    EXPECT_EQ(decode_picture(read_file(found[2].file).value()).width, 32);
    EXPECT_THAT(first.notes(), IsEmpty());
    EXPECT_THAT(server.requests("q=car%20vehicle"), SizeIs(2));
    EXPECT_THAT(server.requests("gsroffset=2"), AllOf(SizeIs(6), Each(HasSubstr("continue=gsroffset%7C%7C"))));

    const std::size_t asked = server.requests().size();
    EXPECT_THAT(sources().find({Task::labels, "Vehicle", 20}), SizeIs(4));
    EXPECT_THAT(server.requests(), SizeIs(asked));
}

TEST_F(RecordedSources, BrokenPicturesAndOtherLicencesAreLeftOut) {
    const Loopback server([&](const std::string& path) {
        Served served = pictures(path);
        if (contains(path, "7546798998")) served.body.resize(served.body.size() - 40);
        served.body = replace_all(served.body, "Public domain", "CC BY-NC 2.0");
        return served;
    });
    EXPECT_THAT(sources().find({Task::emotions, "joy", 3}), ElementsAre(Field(&Sample::licence, StartsWith("PDM"))));
    EXPECT_THAT(server.requests("q=happy%20human%20face"), SizeIs(2));
}

TEST_F(RecordedSources, ARefusingSiteLeavesOneNoteAndTheNextIsAsked) {
    const Loopback server(
        [&](const std::string& path) { return path.starts_with("/v1/") ? Served{"", 429} : pictures(path); });
    Sources shared = sources();
    EXPECT_THAT(shared.find({Task::landmarks, "Big Ben", 2}), SizeIs(2));
    EXPECT_THAT(shared.find({Task::objects, "-a&b=\"c\" insource:/d/", 2}), SizeIs(2));
    EXPECT_THAT(server.requests("/v1/"), SizeIs(3));
    EXPECT_THAT(server.requests("gsrsearch=a%20b%20c%20insource%20d%20filetype"), SizeIs(1));
    EXPECT_THAT(shared.notes(), ElementsAre(AllOf(StartsWith("Openverse"), HasSubstr("--media"))));
}

TEST_F(RecordedSources, TopicsComeFromWikipediaPageByPage) {
    const Loopback server([&](const std::string& path) {
        if (contains(path, "titles="))
            return recorded(contains(path, "Osiris") ? "wikipedia/extract-full" : "wikipedia/extract-sentences");
        if (!contains(path, "srsearch=board%20games")) return recorded("wikipedia/search-empty");
        return recorded(contains(path, "sroffset=10") ? "wikipedia/search-suggestion" : "wikipedia/search");
    });
    EXPECT_THAT(sources().find({Task::topics, "/Games/Board Games", 2}),
                ElementsAre(AllOf(Field(&Sample::name, "https://en.wikipedia.org/wiki/Chess"),
                                  Field(&Sample::text, StartsWith("Chess is"))),
                            Field(&Sample::text, StartsWith("Area is"))));
    EXPECT_THAT(sources().find({Task::topics, "/Gobbledygook", 2}), IsEmpty());
}

TEST_F(RecordedSources, WikidataGivesTheNeighboursOfAnItemWithThatName) {
    const Loopback server([&](const std::string& path) {
        if (path.starts_with("/sparql")) return recorded("wikidata/sparql-labels");
        if (contains(path, "search=bogus")) return recorded("wikidata/wbgetentities-bogus");
        if (!contains(path, "search=abc")) return recorded("wikidata/wbsearchentities-empty");
        return recorded("wikidata/wbsearchentities-abc");
    });
    Sources shared = sources();
    EXPECT_THAT(shared.related_in_wikidata("ABC"), AllOf(SizeIs(3), Contains("Paul Bailey")));
    EXPECT_THAT(server.requests("maxlag"), IsEmpty());  // which is for edits, and counts the query service's lag
    EXPECT_THAT(shared.related_in_wikidata("nothing"), IsEmpty());
    EXPECT_THAT(server.requests("/sparql"), ElementsAre(HasSubstr("wd%3AQ169889")));
    EXPECT_THAT(shared.related_in_wikidata("bogus"), IsEmpty());
    EXPECT_THAT(shared.notes(), ElementsAre(HasSubstr("Could not find such an entity")));
}

TEST_F(WebSources, RatedTextsComeBeforeBuiltInOnes) {
    std::string archive;
    for (const auto& [name, content] :
         std::map<std::string, std::string>{{"set/README.txt", "Hello"},
                                            {"set/tweets_GroundTruth.txt",
                                             "1\t2.5\t@anonymous tea &amp; cake, lovely\r\n2\t0.7\tit was sort of "
                                             "fine\r\n3\t-2\tthat was a bad day"}}) {
        std::string member(1024, '\0');
        archive += member.replace(0, name.size(), name)
                       .replace(124, 11, fmt::format("{:011o}", content.size()))
                       .replace(512, content.size(), content);
    }
    gzFile packed = gzopen((folder / "set.gz").c_str(), "wb");
    gzwrite(packed, archive.data(), static_cast<unsigned>(archive.size()));
    gzclose(packed);
    const Loopback server([&](const std::string& /*path*/) { return Served{read_file(folder / "set.gz").value()}; });
    EXPECT_THAT(
        sources().find({Task::sentiment, "positive", 2}),
        ElementsAre(Field(&Sample::text, "tea & cake, lovely"), Field(&Sample::source, "built-in, model-labelled")));
    EXPECT_THAT(sources().find({Task::sentiment, "negative", 1}), ElementsAre(Field(&Sample::name, "VADER text 3")));
    EXPECT_THAT(server.requests(), SizeIs(1));
}

TEST_F(WebSources, RepliesOfAnotherFormAreNotes) {
    const Loopback server([](const std::string& /*path*/) { return Served{R"({"results": [{"license": 7}]})"}; });
    Sources shared = sources();
    EXPECT_THAT(shared.find({Task::labels, "dog", 2}), IsEmpty());
    EXPECT_THAT(shared.find({Task::sentiment, "neutral", 2}), SizeIs(2));
    EXPECT_THAT(shared.notes(),
                ElementsAre(HasSubstr("unexpected form"), HasSubstr("gzip"), HasSubstr("not the JSON")));
}

TEST_F(WebSources, NothingIsAskedOfflineOrWhereDownloadsAreForbidden) {
    const Loopback server([](const std::string& /*path*/) { return Served{}; });
    for (const bool offline : {true, false}) {
        const Variable base("MLASSAY_DOWNLOAD_BASE", offline ? environment_variable("MLASSAY_DOWNLOAD_BASE") : "none");
        Sources shared = sources(offline);
        EXPECT_THAT(shared.find({Task::labels, "dog", 2}), IsEmpty());
        EXPECT_THAT(shared.related_in_wikidata("dog"), IsEmpty());
        EXPECT_THAT(shared.notes(), IsEmpty());
    }
    EXPECT_THAT(server.requests(), IsEmpty());
}

}  // namespace
}  // namespace mlassay
