#include "media/sources.h"

#include <gmock/gmock.h>

#include <cmath>
#include <future>
#include <numbers>

#include "base/sha256.h"
#include "base/text.h"
#include "media/audio_encoding.h"
#include "media/sound.h"
#include "media/tool.h"
#include "media_fixtures.h"

namespace mlassay {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAre;

std::vector<std::string> each(const std::vector<Sample>& samples, std::string Sample::* field) {
    std::vector<std::string> values;
    std::ranges::transform(samples, std::back_inserter(values), field);
    return values;
}

Sound tone(std::uint32_t rate, double hertz) {
    Sound sound{rate};
    for (std::uint32_t i = 0; i < rate; ++i)
        sound.samples.push_back(static_cast<std::int16_t>(10'000 * std::sin(2 * std::numbers::pi * hertz * i / rate)));
    return sound;
}

class Offline : public testing::Test {
protected:
    void give(Medium medium, const std::string& labels, int count = 1) {
        for (const std::string& label : split(labels, ',')) {
            for (int i = 0; i < count; ++i) {
                const std::string name = fmt::format("{}/{}", label, i);
                settings.user_media.push_back(
                    {.medium = medium, .label = label, .sha256 = sha256(name), .name = name, .source = "mine"});
            }
        }
    }

    std::vector<Sample> find(const Wish& wish) { return Sources(settings).find(wish); }

    TemporaryFolder folder;
    SourceSettings settings{.scratch = folder / "made", .offline = true};
};

TEST_F(Offline, ABroadLabelDrawsEvenlyOnItsKindsAndBySeed) {
    give(Medium::picture, "car", 30);
    give(Medium::picture, "boat,dog", 5);
    const std::vector<Sample> found = find({Task::labels, "Vehicle", 4});
    EXPECT_THAT(each(found, &Sample::label), UnorderedElementsAre("car", "car", "boat", "boat"));
    EXPECT_EQ(each(find({Task::labels, "Vehicle", 4}), &Sample::name), each(found, &Sample::name));
    ++settings.seed;
    EXPECT_NE(each(find({Task::labels, "Vehicle", 4}), &Sample::name), each(found, &Sample::name));
    EXPECT_THAT(find({Task::labels, "Vehicle", 100}), SizeIs(35));
}

TEST_F(Offline, OtherPicturesAreMostlyRealAndNeverOverlap) {
    EXPECT_THAT(Sources(settings).none_of(Task::labels, {"dog"}, 3), SizeIs(3));
    give(Medium::picture, "poodle,animal,cat,pizza", 10);
    const std::vector<Sample> found = Sources(settings).none_of(Task::labels, {"dog"}, 10);
    EXPECT_THAT(found, AllOf(SizeIs(10), Each(Field(&Sample::label, ""))));
    EXPECT_THAT(each(found, &Sample::name), Each(testing::MatchesRegex("(cat/|pizza/|blank ).*")));
    EXPECT_THAT(each(found, &Sample::source), Contains("mine").Times(9));
}

TEST_F(Offline, EmotionsAndTopicsAreKnownByTheirEverydayNames) {
    give(Medium::picture, "Happy faces,not happy,sad,person,tree");
    EXPECT_THAT(each(find({Task::emotions, "joy", 9}), &Sample::label), ElementsAre("Happy faces"));
    EXPECT_THAT(each(Sources(settings).none_of(Task::emotions, {"joy"}, 4), &Sample::name),
                AllOf(Contains("sad/0"), Not(Contains("person/0"))));
    give(Medium::text, "food,sports,/Sports/Tennis,politics,positive");
    EXPECT_THAT(each(find({Task::topics, "/Food & Drink", 9}), &Sample::label), ElementsAre("food"));
    EXPECT_THAT(each(find({Task::topics, "/Sports", 9}), &Sample::label),
                UnorderedElementsAre("sports", "/Sports/Tennis"));
    EXPECT_THAT(find({Task::topics, "/Sports/Team Sports/Soccer", 9}), IsEmpty());
    EXPECT_THAT(each(Sources(settings).none_of(Task::topics, {"/Sports/Soccer"}, 9), &Sample::name),
                UnorderedElementsAre("food/0", "politics/0"));
}

TEST_F(Offline, SentimentsAreReadFromWordsAndScales) {
    for (const char* sentiment : {"positive", "negative", "neutral"})
        EXPECT_THAT(find({Task::sentiment, sentiment, 99}), SizeIs(60));
    for (const char* labels : {"NEG,Positive", "0,1", "-1,0,1", "0,2,4", "1,3,5"}) {
        settings.user_media.clear();
        give(Medium::text, labels);
        EXPECT_EQ(find({Task::sentiment, "negative", 1}).at(0).name, split(labels, ',').front() + "/0");
        EXPECT_THAT(find({Task::sentiment, "positive", 2}),
                    ElementsAre(Field(&Sample::name, split(labels, ',').back() + "/0"),
                                Field(&Sample::source, HasSubstr("built-in"))));
    }
}

TEST_F(Offline, EntitiesSurviveWhateverTheModelWrites) {
    for (const std::string& type : split_words("PERSON LOCATION ORGANIZATION EVENT WORK_OF_ART CONSUMER_GOOD OTHER "
                                               "NUMBER DATE PRICE PHONE_NUMBER ADDRESS"))
        EXPECT_THAT(find({Task::entities, type, 100}),
                    AllOf(SizeIs(100), Each(Field(&Sample::text, Not(HasSubstr(type))))))
            << type;
    settings.continue_texts = [](const std::vector<std::string>& openings) {
        return std::vector<std::string>{openings.at(0) + " all day. Then", " at last\nmore", "ian food"};
    };
    const std::vector<std::string> texts = each(find({Task::entities, "Paris", 4}), &Sample::text);
    EXPECT_THAT(texts, ElementsAre(EndsWith("Paris all day."), EndsWith("Paris at last"), HasSubstr("Paris"),
                                   HasSubstr("Paris")));
    EXPECT_THAT(texts, Each(Not(HasSubstr("Parisian"))));
    EXPECT_THAT(each(Sources(settings).none_of(Task::entities, {"NUMBER"}, 500), &Sample::text),
                AllOf(SizeIs(500), Each(Not(testing::ContainsRegex("[0-9]")))));
}

TEST_F(Offline, TextIsPrintedOnPlainAndGivenBackgrounds) {
    write_file(folder / "red.png", Picture::filled(40, 30, {200, 0, 0}).as_png());
    const std::vector<Sample> plain =
        find({.task = Task::printed_text, .subject = "Total", .count = 4, .avoid = {"e"}});
    EXPECT_THAT(each(plain, &Sample::text), AllOf(SizeIs(4), Each(AllOf(HasSubstr("Total"), Not(HasSubstr("e"))))));
    const Sample on_red =
        find(
            {.task = Task::printed_text, .subject = "Total", .count = 1, .backgrounds = {{.file = folder / "red.png"}}})
            .at(0);
    const Picture picture = decode_picture(read_file(on_red.file).value());
    EXPECT_GT(std::ranges::count_if(picture.pixels, [](Colour pixel) { return pixel[0] > 180 && pixel[1] < 20; }),
              std::ssize(picture.pixels) / 2);
    EXPECT_GT(std::ranges::count_if(picture.pixels, [](Colour pixel) { return pixel[0] < 80; }), 200);

    Sources sources(settings);
    EXPECT_THAT(each(sources.none_of(Task::printed_text, {"the"}, 8), &Sample::text),
                AllOf(SizeIs(8), Each(Not(HasSubstr("the")))));
    EXPECT_THAT(sources.find({Task::printed_text, "\U0010FFFD", 1}), IsEmpty());
    EXPECT_THAT(sources.notes(), Contains(HasSubstr("No font has")));
}

TEST_F(Offline, ThreadsGetTheSameInputs) {
    Sources sources(settings);
    const auto hashes = [&] { return each(sources.find({Task::printed_text, "Exit", 3}), &Sample::sha256); };
    std::future<std::vector<std::string>> other = std::async(std::launch::async, hashes);
    const std::vector<std::string> own = hashes();
    EXPECT_THAT(other.get(), AllOf(SizeIs(3), own));
}

TEST_F(Offline, SpeechHasTheDeclaredForm) {
    if (!find_tool("espeak-ng") || !find_tool("flac") || !find_tool("opusenc")) {
        ASSERT_EQ(environment_variable("CI"), "") << "espeak-ng, flac or opus-tools is missing";
        GTEST_SKIP() << "espeak-ng, flac or opus-tools is missing";
    }
    for (const char* encoding : {"LINEAR16", "MULAW", "FLAC", "OGG_OPUS"}) {
        const Wish wish{.task = Task::speech,
                        .subject = "--help $(lights) on",
                        .count = 3,
                        .encoding = encoding,
                        .rate = 8000,
                        .language = "en-GB"};
        const std::vector<Sample> found = find(wish);
        ASSERT_THAT(found, SizeIs(3)) << encoding;
        EXPECT_TRUE(is_encoded_as(read_file(found[0].file).value(), encoding, 8000)) << encoding;
        EXPECT_EQ(each(find(wish), &Sample::sha256), each(found, &Sample::sha256)) << encoding;
    }
    Sources sources(settings);
    EXPECT_THAT(each(sources.none_of(Task::speech, {"It"}, 3), &Sample::text),
                AllOf(SizeIs(3), Each(Not(HasSubstr("it")))));
    EXPECT_THAT(sources.find({.task = Task::speech, .subject = "go", .count = 1, .encoding = "AMR"}), IsEmpty());
    EXPECT_THAT(sources.notes(), ElementsAre(HasSubstr("can't encode AMR")));
}

TEST_F(Offline, TheUsersSoundsAreConvertedAndAMissingSynthesiserIsANote) {
    const Variable path("PATH", "");
    write_file(folder / "go.wav", tone(44'100, 440).as_wav());
    settings.user_media.push_back({.medium = Medium::sound, .label = "lights_on", .file = folder / "go.wav"});
    Sources sources(settings);
    const std::vector<Sample> found = sources.find({Task::speech, "Lights on", 3});
    ASSERT_THAT(found, SizeIs(1));
    EXPECT_EQ(decode_wav(read_file(found[0].file).value()).value().samples.size(), 16'000);
    EXPECT_EQ(sources.find({.task = Task::speech, .subject = "lights on", .count = 2, .rate = 44'100}).at(0).file,
              folder / "go.wav");
    EXPECT_THAT(sources.notes(), ElementsAre(HasSubstr("espeak-ng is missing")));
}

TEST(Sound, ResamplingKeepsLowTonesAndRemovesThoseThatWouldAlias) {
    const Sound low = tone(22'050, 440).resampled(8000);
    const Sound high = tone(22'050, 6000).resampled(8000);
    const Sound expected = tone(8000, 440);
    for (std::size_t at = 1000; at < 1100; ++at) {
        EXPECT_NEAR(low.samples.at(at), expected.samples.at(at), 100);
        EXPECT_NEAR(high.samples.at(at), 0, 100);
    }
}

TEST(Sound, MulawFollowsG711) {
    EXPECT_THAT((Sound{8000, {0, 32767, -32768, 1000}}.as_mulaw_wav()),
                EndsWith("\xFF\x80" + std::string(1, '\0') + "\xCE"));
}

}  // namespace
}  // namespace mlassay
