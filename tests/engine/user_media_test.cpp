#include "media/user_media.h"

#include <gmock/gmock.h>

#include "base/sha256.h"
#include "base/text.h"
#include "media/sound.h"
#include "media_fixtures.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class UserMedia : public testing::Test {
protected:
    /// As "label=text", or "label=name" for a file.
    std::vector<std::string> read(const std::string& name) {
        std::vector<std::string> found;
        for (const Sample& sample : read_user_media({folder / name}, skipped)) {
            EXPECT_EQ(sample.sha256,
                      sha256(sample.medium == Medium::text ? sample.text : read_file(sample.file).value()));
            found.push_back(sample.label + '=' + (sample.medium == Medium::text ? sample.text : sample.name));
        }
        return found;
    }

    std::vector<std::string> read_list(std::string_view content) {
        write_file(folder / "list.csv", content);
        return read("list.csv");
    }

    TemporaryFolder folder;
    std::vector<std::string> skipped;
};

TEST(Sha256, MatchesTheStandardsExample) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(UserMedia, ListsReadAlikeHoweverTheyWereSaved) {
    std::string wide = "\xFF\xFE";
    for (const char32_t letter : std::u32string(U"label\ttext\r\npos\tCafé €5, yes\r\nneg\t\"a \"\"b\"\"\r\nc\"\r\n"))
        wide += {static_cast<char>(letter), static_cast<char>(letter >> 8U)};
    const std::string json_lines =
        "{\"Label\": \"pos\", \"text\": \"Café €5, yes\"}\r\n\r\n{\"text\": \"a \\\"b\\\"\\nc\", \"label\": "
        "\"neg\"}";
    for (const std::string& content : std::vector<std::string>{
             "label,text\npos,\"Café €5, yes\"\nneg,\"a \"\"b\"\"\nc\"",
             "\xEF\xBB\xBFLabel;TEXT\r\npos;Café €5, yes\r\n;\r\n\r\nneg;\"a \"\"b\"\"\r\nc\"\r\n",
             "My texts, 2024\n\nid, text , label,\n1, \"Café €5, yes\" , pos,\n2,\"a \"\"b\"\"\nc\",neg,\n",
             "sep=^\rlabel^text\rpos^Caf\351 \2005, yes\rneg^\"a \"\"b\"\"\rc\"\r", json_lines, wide}) {
        EXPECT_THAT(read_list(content), ElementsAre("pos=Café €5, yes", "neg=a \"b\"\nc")) << content;
    }
    EXPECT_THAT(skipped, IsEmpty());
}

TEST_F(UserMedia, BrokenRowsAreNamedByTheirLine) {
    EXPECT_THAT(read_list("label,text\na,\"x\ny\"\n,z\nb,one, two\nc,\"Hi\" she said\nd,\n"),
                ElementsAre("a=x\ny", "c=\"Hi\" she said"));
    EXPECT_THAT(read_list("{\"label\": 1, \"text\": \"x\"}\n{\"label\": \n"), ElementsAre("1=x"));
    EXPECT_THAT(skipped, ElementsAre(HasSubstr("list.csv:4: it has no label"), HasSubstr(":5: it has more cells"),
                                     HasSubstr(":7: it has no text"), HasSubstr(":2: it is no JSON")));
}

TEST_F(UserMedia, FoldersGiveLabelsAndBrokenFilesAreNamed) {
    const std::string jpeg = small_picture("dog").as_jpeg();
    const std::string wav = Sound{8000, std::vector<std::int16_t>(100)}.as_wav();
    std::string huge = small_picture("huge").as_png();
    huge.replace(16, 8, std::string("\0\0\x20\0\0\0\x20\0", 8));
    write_file(folder / "m/dog/a.JPG", jpeg);
    write_file(folder / "m/dog/cut.jpg", jpeg.substr(0, jpeg.size() - 50));
    write_file(folder / "m/dog/huge.png", huge);
    write_file(folder / "m/dog/page.jpg", "<html><body>Please log in</body></html>");
    write_file(folder / "m/dog/.DS_Store", "x");
    write_file(folder / "m/go/a.wav", wav);
    write_file(folder / "m/go/cut.wav", wav.substr(0, 100));
    write_file(folder / "m/news/a.txt", "\xEF\xBB\xBFHello\n");
    EXPECT_THAT(read("m"), ElementsAre("dog=dog/a.JPG", "go=go/a.wav", "news=Hello\n"));
    EXPECT_THAT(read_list("file,label\nm\\dog\\a.JPG,pet\ngone.jpg,pet\n"), ElementsAre("pet=list.csv:2"));
    EXPECT_THAT(skipped,
                ElementsAre(HasSubstr("cut.jpg: the picture is cut off"), HasSubstr("50 megapixels"),
                            HasSubstr("page.jpg: it is no picture"), HasSubstr("cut.wav: the sound is cut off"),
                            HasSubstr("list.csv:3: there is no file")));
}

TEST_F(UserMedia, AnUnusablePathIsAnErrorWithItsCause) {
    write_file(folder / "flat/a.png", small_picture("a").as_png());
    EXPECT_THAT([&] { read("flat"); }, ThrowsMessage<Error>(HasSubstr("move it into a folder")));
    EXPECT_THAT([&] { read("missing"); }, ThrowsMessage<Error>(HasSubstr("missing: there is no such")));
    EXPECT_THAT([&] { read_list("a,b\n1,2\n"); }, ThrowsMessage<Error>(HasSubstr("no header row")));
    EXPECT_THAT([&] { read_list("PK\3\4"); }, ThrowsMessage<Error>(HasSubstr("Save it as CSV")));
    EXPECT_THAT([&] { read_list("label,text\n"); }, ThrowsMessage<Error>(HasSubstr("no rows")));
}

}  // namespace
}  // namespace mlassay
